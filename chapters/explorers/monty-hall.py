"""Monty Hall: play it, simulate it, and change the host."""

from functools import partial

from bayeslib import Distribution, simulate
from bayeslib.views.explorers.model import Button, Choice, Explorer, Frame, Slider, State
from bayeslib.views.lettering import percent
from bayeslib.views.svg import Panel, Picture, PictureError

from ._doors import draw_doors, draw_simulation

DOORS = (1, 2, 3)
CAR = Distribution(dict.fromkeys(DOORS, 1 / 3))
FAVOURITE = 2
HOSTS = {
    "standard": "Picks a goat at random",
    "favourite": f"Prefers door {FAVOURITE}",
    "ignorant": "Does not know",
}
GAMES = (10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000)
NO_SCORE = {"stay": [0, 0], "switch": [0, 0]}  # games won, and games played


def host_opens(host: str, pick: int, car: int) -> dict[int, float]:
    """The chance that he opens each door. No host opens yours, and only one may show the car."""
    allowed = [door for door in DOORS if door != pick and (door != car or host == "ignorant")]
    if host == "favourite" and FAVOURITE in allowed:
        allowed = [FAVOURITE]
    return {door: 1 / len(allowed) if door in allowed else 0.0 for door in DOORS}


def likelihood(state: State) -> dict[int, float]:
    """P(what is on show | the car is behind each door)."""
    opened, car_on_show = state["opened"], state["opened"] == state["car"]
    return {
        car: host_opens(state["host"], state["pick"], car)[opened]
        * ((car == opened) == car_on_show)
        for car in DOORS
    }


def _other_door(state: State) -> int:
    return next(door for door in DOORS if door not in (state["pick"], state["opened"]))


def _deal(pick: int, state: State) -> State:
    """A new game: the car is hidden first, and then the host acts on his rules."""
    car = int(CAR.sample(1, seed=state["seed"])[0])
    opened = Distribution(host_opens(state["host"], pick, car)).sample(1, seed=state["seed"] + 1)
    return {
        "pick": pick,
        "car": car,
        "opened": int(opened[0]),
        "move": "",
        "seed": state["seed"] + 2,
    }


def _hide_car(state: State) -> State:
    """Put the car where the host's rules and the scene on show make it likely."""
    car = CAR.update(likelihood(state)).sample(1, seed=state["seed"])
    return {"car": int(car[0]), "seed": state["seed"] + 1}


def _new_host(state: State) -> State:
    """Go back to the opening scene."""
    scene = {"pick": 1, "opened": 2, "car": 3, "move": "", "score": NO_SCORE}
    return {**scene, **_hide_car({**state, **scene})}


def _decide(move: str, state: State) -> State:
    """Stay or switch. If the last game is over, deal another with the same pick first."""
    game = {**state, **_deal(state["pick"], state)} if _is_over(state) else state
    if _is_over(game):
        return game
    won, played = game["score"][move]
    score = {**game["score"], move: [won + (_final_door(game, move) == game["car"]), played + 1]}
    return {**game, "move": move, "score": score}


def _is_over(state: State) -> bool:
    return bool(state["move"]) or state["opened"] == state["car"]


def _final_door(state: State, move: str) -> int:
    return _other_door(state) if move == "switch" else int(state["pick"])


def draw(state: State) -> Frame:
    """The doors with the chance of each, beside many simulated games that looked the same."""
    pick, opened, car = state["pick"], state["opened"], state["car"]
    if not {pick, opened, car} <= set(DOORS) or not likelihood(state)[car]:
        raise PictureError(
            f"This host never opens door {opened!r} when you pick door {pick!r} and the car is "
            f"behind door {car!r}. Give a pick, opened and car that fit his rules."
        )
    chances, other = likelihood(state), _other_door(state)
    posterior = CAR.update(chances)
    roles = {pick: "your pick", opened: "host opened", other: "the other"}
    on_show = DOORS if _is_over(state) else (opened,)
    prizes = {door: "car" if door == car else "goat" for door in on_show}

    stage, games = Panel(), Panel()
    draw_doors(stage, roles, prizes, chances, posterior)
    tally = ", ".join(f"{move} {won} of {n}" for move, (won, n) in state["score"].items())
    stage.note(f"Your wins: {tally}.", gap=8)
    run = simulate(CAR, chances, int(state["games"]), seed=state["start"]["seed"])
    scene = f"opened door {opened} and showed {'the car' if opened == car else 'a goat'}"
    draw_simulation(games, run, scene, {"stay": pick, "switch": other}, posterior)

    odds = f"staying wins {percent(posterior[pick])} and switching {percent(posterior[other])}"
    alt = (
        f"Three doors. You picked door {pick}; the host {scene}; {odds}. Of {run.trials:,} "
        f"simulated games, {sum(run.hits.values()):,} went this way: staying won "
        f"{run.hits[pick]:,} and switching {run.hits[other]:,}."
    )
    return Frame(Picture(alt, (stage, games)), _reading(state, odds))


def _reading(state: State, odds: str) -> str:
    pick, opened, car, move = (state[key] for key in ("pick", "opened", "car", "move"))
    if opened == car:
        return f"The host opens door {car} and shows the car, which spoils the game: pick again."
    if not move:
        return f"You pick door {pick} and the host opens door {opened}: {odds}. Stay or switch?"
    final = _final_door(state, move)
    did = f"switch to door {final}" if move == "switch" else f"stay with door {final}"
    won, played = state["score"][move]
    return (
        f"You {did} and {'win the car' if final == car else 'get a goat'}; "
        f"so far {move}ing has won {won} of {played}."
    )


EXPLORER = Explorer(
    "monty-hall",
    "Stay or switch?",
    {
        "host": "standard",
        "games": 1000,
        "pick": 1,
        "opened": 2,
        "car": 3,
        "move": "",
        "score": NO_SCORE,
        "seed": 0,
    },
    [
        Choice("host", "Host", HOSTS, then=_new_host),
        Slider("games", "Simulated games", GAMES, show="{:,.0f}".format),
    ],
    draw,
    [
        *(Button(move, move.title(), partial(_decide, move)) for move in NO_SCORE),
        *(Button(f"door_{door}", f"Pick door {door}", partial(_deal, door)) for door in DOORS),
    ],
    after_reset=_hide_car,
)

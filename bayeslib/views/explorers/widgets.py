"""An explorer as ipywidgets, for a notebook with a kernel.

The widgets' front end sends one change at a time and keeps only the newest while the kernel is
busy, so a fast drag does not queue stale frames.
"""

from functools import partial
from html import escape
from typing import Any

import ipywidgets  # type: ignore[import-untyped]

from bayeslib.views.colours import INK
from bayeslib.views.explorers.model import RESET, Choice, Explorer, Slider, State


class Widgets:
    """The controls of one explorer, and the state that they share. Display its box."""

    def __init__(self, explorer: Explorer, state: State) -> None:
        self.explorer = explorer
        longest = max((len(each.label) for each in explorer.inputs), default=0)
        self.inputs = {each.name: _input(each, state, longest) for each in explorer.inputs}
        self.readouts = {
            name: ipywidgets.Label(layout={"min_width": "4em"}) for name in self.inputs
        }
        self.buttons = {
            each.name: ipywidgets.Button(description=each.label, layout={"width": "auto"})
            for each in (*explorer.buttons, RESET)
        }
        self.output = ipywidgets.HTML()
        self._show(explorer.view(state))
        for name, widget in self.inputs.items():
            widget.observe(partial(self._use, name), "value")
        for name, button in self.buttons.items():
            button.on_click(partial(self._use, name))

        rows = [
            ipywidgets.HBox([widget, self.readouts[name]], layout={"margin": "0 1em 0 0"})
            for name, widget in self.inputs.items()
        ]
        self.box = ipywidgets.VBox(
            [
                ipywidgets.HTML(f"<b>{escape(explorer.title)}</b>"),
                ipywidgets.Box(rows, layout={"flex_flow": "row wrap"}),
                ipywidgets.Box(list(self.buttons.values()), layout={"flex_flow": "row wrap"}),
                self.output,
            ],
            layout={"max_width": "860px"},
        )

    def _use(self, control: str, _event: Any) -> None:
        position = self.inputs[control].value if control in self.inputs else None
        # A frame moves other sliders to where it has them, and they must not each ask for another.
        if position is None or position != self.view["controls"][control]["value"]:
            self._show(self.explorer.respond(self.view["state"], control, position), control)

    def _show(self, view: dict[str, Any], in_hand: str = "") -> None:
        self.view = view
        self.output.value = (
            f'<div style="margin-top:1em">{view["picture"]}</div>'
            f'<p style="font-size:1.1em;line-height:1.5">{escape(view["reading"])}</p>'
        )
        for name, shown in view["controls"].items():
            if name != in_hand:  # the reader may have dragged it further by now
                self.inputs[name].value = shown["value"]
            if isinstance(self.inputs[name], ipywidgets.IntSlider):
                self.readouts[name].value = shown["text"]


def _input(control: Slider | Choice, state: State, longest_label: int) -> Any:
    """A widget cuts short whatever does not fit, so its width follows from its words."""
    style = {"description_width": f"{longest_label + 1}ch"}
    layout = {"min_width": f"calc({longest_label + 1}ch + 170px)", "width": "max-content"}
    shared = {"description": control.label, "layout": layout}
    if isinstance(control, Choice):
        options = [(text, i) for i, text in enumerate(control.options.values())]
        return ipywidgets.Dropdown(options=options, style=style, **shared)
    if control.colour != INK:
        style["handle_color"] = control.colour
    last = len(control.values(state)) - 1
    return ipywidgets.IntSlider(max=last, readout=False, style=style, **shared)

# The grader, for macOS and Windows. docs/platforms.md has the commands.
# .ci/recipes runs each RUN line, so keep each on one line.
FROM python:3.13-slim
RUN apt-get update && apt-get install -y libseccomp2
COPY . /opt/source
RUN python3 -m venv /opt/bayeslib && /opt/bayeslib/bin/pip install "/opt/source[grade]"
# A checkout on Windows may have put carriage returns in the script.
RUN tr -d '\r' </opt/source/container-entry.sh >/opt/entry.sh
# Without Landlock, a kernel can read whatever any user can.
RUN chmod go= /opt/source /opt/bayeslib/lib/*/site-packages/bayeslib/course /opt/bayeslib/lib/*/site-packages/bayeslib/grading
# A shared folder may not enforce owners, so it is mounted inside one that only root can enter.
RUN mkdir -m 700 /opt/private && mkdir /opt/private/work && ln -s /opt/private/work /work
WORKDIR /work
ENTRYPOINT ["bash", "/opt/entry.sh"]

"""Run a command as Docker would on a Linux with no Landlock: python without_landlock.py COMMAND."""

import errno
import os
import sys

import pyseccomp

# Of root's powers, those that Docker leaves to a container.
POWERS = """
    audit_write chown dac_override fowner fsetid kill mknod net_bind_service net_raw setfcap setgid
    setpcap setuid sys_chroot
"""

if __name__ == "__main__":
    calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    calls.set_attr(pyseccomp.Attr.CTL_NNP, 0)
    calls.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
    calls.load()
    kept = ",+".join(["-all", *POWERS.split()])
    os.execvp("setpriv", ["setpriv", f"--bounding-set={kept}", *sys.argv[1:]])

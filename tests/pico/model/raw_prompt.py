"""MicroPython's raw prompt, which the unix port leaves at a soft reset. It runs what mpremote sends."""

import io
import sys

BANNER = "raw REPL; CTRL-B to exit\r\n>"


class machine:
    def reset():
        open("was-reset", "w").close()  # noqa: PTH123


sys.modules["machine"] = machine
say, names, code = sys.stdout.write, {}, b""
while byte := sys.stdin.buffer.read(1):
    if byte == b"\x01":
        say("R\x00" if code == b"\x05A" else BANNER)
    elif byte == b"\x04" and not code:
        say("OK\r\nMPY: soft reboot\r\n" + BANNER)
    elif byte == b"\x04":
        say("OK")
        trace = io.StringIO()
        try:
            exec(code, names)
        except Exception as error:
            sys.print_exception(error, trace)
        say("\x04" + trace.getvalue() + "\x04>")
    code = b"" if byte in b"\x01\x02\x03\x04" else code + byte

"""No test can reach beyond loopback. Without the guard, these attempts would still send nothing."""

import socket
import subprocess
import sys

import pytest

# The resolver may not look a name up under this flag.
LOOKUP = "socket.getaddrinfo('nowhere.invalid', 80, flags=socket.AI_NUMERICHOST)"


def test_a_name_is_not_looked_up():
    with pytest.raises(BaseException, match=r"a test tried to reach nowhere\.invalid"):
        socket.getaddrinfo("nowhere.invalid", 80, flags=socket.AI_NUMERICHOST)


@pytest.mark.parametrize(("method", "data"), [("connect", ()), ("connect_ex", ()), ("sendto", (b"",))])
@pytest.mark.parametrize("address", ["192.0.2.1", "2001:db8::1"])  # both are kept for documentation
def test_an_address_is_not_dialled(method, data, address):
    closed = socket.socket()
    closed.close()
    with pytest.raises(BaseException, match=f"a test tried to reach {address}"):
        getattr(closed, method)(*data, (address, 9))


def test_a_process_that_a_test_starts_is_guarded_too(tmp_path):
    command = [sys.executable, "-c", f"import socket; {LOOKUP}"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
    assert "a test tried to reach nowhere.invalid" in said

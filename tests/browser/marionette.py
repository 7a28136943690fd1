"""Lets Selenium drive Firefox directly, since Debian does not package geckodriver.

Firefox's own protocol, Marionette, has WebDriver's commands under other names. Each message is
its length, a colon, and JSON.
"""

import json
import socket
from itertools import count

from selenium.webdriver.remote.command import Command

_NAMES = {
    Command.NEW_SESSION: "NewSession",
    Command.QUIT: "DeleteSession",
    Command.GET: "Navigate",
    Command.GET_CURRENT_URL: "GetCurrentURL",
    Command.GO_BACK: "Back",
    Command.GO_FORWARD: "Forward",
    Command.REFRESH: "Refresh",
    Command.SET_WINDOW_RECT: "SetWindowRect",
    Command.SCREENSHOT: "TakeScreenshot",
    Command.W3C_EXECUTE_SCRIPT: "ExecuteScript",
    Command.W3C_EXECUTE_SCRIPT_ASYNC: "ExecuteAsyncScript",
    Command.W3C_ACTIONS: "PerformActions",
    Command.FIND_ELEMENT: "FindElement",
    Command.FIND_ELEMENTS: "FindElements",
    Command.CLICK_ELEMENT: "ElementClick",
    Command.CLEAR_ELEMENT: "ElementClear",
    Command.SEND_KEYS_TO_ELEMENT: "ElementSendKeys",
    Command.GET_ELEMENT_TEXT: "GetElementText",
    Command.GET_ELEMENT_RECT: "GetElementRect",
    Command.GET_ELEMENT_PROPERTY: "GetElementProperty",
}
_UNWRAPPED = (Command.NEW_SESSION, Command.FIND_ELEMENTS, Command.GET_ELEMENT_RECT)


class Marionette:
    """A command executor for `selenium.webdriver.Remote`."""

    def __init__(self, port):
        with socket.create_connection(("127.0.0.1", port), timeout=120) as connection:
            self._stream = connection.makefile("rwb")
        self._numbers = count()
        self._receive()  # the greeting

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        if not length:
            raise ConnectionError("Firefox has closed the connection.")
        return json.loads(self._stream.read(int(length)))

    def execute(self, command, parameters):
        if command == Command.NEW_SESSION:
            parameters = parameters["capabilities"]["alwaysMatch"]
        message = json.dumps([0, next(self._numbers), f"WebDriver:{_NAMES[command]}", parameters])
        self._stream.write(f"{len(message)}:{message}".encode())
        self._stream.flush()
        _, _, error, result = self._receive()
        if error:
            return {"status": error["error"], "value": error}
        return {"value": result} if command in _UNWRAPPED else result

    def close(self):
        self._stream.close()

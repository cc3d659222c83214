"""As much of STK500 version 1 as an Uno's bootloader answers to, so that avrdude can flash it."""

_FLASH_BYTES = 32768
_IN_SYNC = b"\x14"
_OK = b"\x10"
_END_MARK = 0x20
_ATMEGA328P_SIGNATURE = b"\x1e\x95\x0f"

_GET_PARAMETER = 0x41
_SET_DEVICE = 0x42
_SET_DEVICE_EXTENDED = 0x45
_LEAVE_PROGRAMMING = 0x51
_LOAD_ADDRESS = 0x55
_UNIVERSAL = 0x56
_WRITE_PAGE = 0x64
_READ_PAGE = 0x74
_READ_SIGNATURE = 0x75

#: The bytes between a command and its end mark. A page that is being written comes on top.
_ARGUMENT_BYTES = {
    _GET_PARAMETER: 1,
    _SET_DEVICE: 20,
    _SET_DEVICE_EXTENDED: 5,
    _LOAD_ADDRESS: 2,
    _UNIVERSAL: 4,
    _WRITE_PAGE: 3,
    _READ_PAGE: 3,
}
_FIXED_REPLIES = {
    _GET_PARAMETER: b"\x04",
    _UNIVERSAL: b"\0",
    _READ_SIGNATURE: _ATMEGA328P_SIGNATURE,
}


class Bootloader:
    def __init__(self) -> None:
        self.flash = bytearray(b"\xff" * _FLASH_BYTES)
        self.finished = False
        self._heard = b""
        self._address = 0

    def hear(self, data: bytes) -> bytes:
        """Returns the replies to the commands that `data` completes."""
        self._heard += data
        replies = b""
        while self._heard:
            command = self._heard[0]
            end = 1 + _ARGUMENT_BYTES.get(command, 0)
            if command == _WRITE_PAGE:
                end += int.from_bytes(self._heard[1:3])
            if len(self._heard) <= end:
                break
            if self._heard[end] != _END_MARK:
                self._heard = b""
                break
            replies += _IN_SYNC + self._obey(command, self._heard[1:end]) + _OK
            self._heard = self._heard[end + 1 :]
        return replies

    def _obey(self, command: int, arguments: bytes) -> bytes:
        if command == _LOAD_ADDRESS:
            # It is given in words of two bytes.
            self._address = 2 * int.from_bytes(arguments, "little")
        elif command == _WRITE_PAGE:
            self.flash[self._page(arguments)] = arguments[3:]
        elif command == _READ_PAGE:
            return bytes(self.flash[self._page(arguments)])
        elif command == _LEAVE_PROGRAMMING:
            self.finished = True
        return _FIXED_REPLIES.get(command, b"")

    def _page(self, arguments: bytes) -> slice:
        return slice(self._address, self._address + int.from_bytes(arguments[:2]))

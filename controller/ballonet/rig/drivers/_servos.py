"""Servo pulses from the kernel's PWM. gpiozero's would give a servo only six positions."""

from pathlib import Path

PWM_CHIPS = Path("/sys/class/pwm")
#: The PWM block behind header pins 12 and 13: on a Pi 5, and on every earlier Pi. Its number in
#: sysfs varies with the kernel, and a Pi 5 has a second block, for its fan.
_HEADER_BLOCKS = ("98000.pwm", "20c000.pwm")
_HZ = 50
_PERIOD_US = 1_000_000 / _HZ


def _header_chip() -> int:
    for chip in sorted(PWM_CHIPS.glob("pwmchip*")):
        if (chip / "device").resolve().name.endswith(_HEADER_BLOCKS):
            return int(chip.name.removeprefix("pwmchip"))
    raise OSError("kernel PWM is off. Run the installer, and restart the Pi")


class Servos:
    def __init__(self, count: int, chip: int | None) -> None:
        from rpi_hardware_pwm import HardwarePWM

        chip = _header_chip() if chip is None else chip
        self._channels = [HardwarePWM(channel, _HZ, chip) for channel in range(count)]
        # The kernel's pulses outlive a process, so an earlier run may have left some going.
        for channel in self._channels:
            channel.stop()
        self._sent: list[int | None] = [None] * count

    def send(self, pulses_us: tuple[int | None, ...]) -> None:
        for number, (channel, pulse_us) in enumerate(zip(self._channels, pulses_us, strict=False)):
            if pulse_us == self._sent[number]:
                continue
            if pulse_us is None:
                channel.stop()
            else:
                channel.start(100 * pulse_us / _PERIOD_US)
            self._sent[number] = pulse_us

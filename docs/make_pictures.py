"""Takes the README's pictures, from a seeded game in a real browser."""

import tempfile
from pathlib import Path

from tests.support.browser import SCREEN, Device, chromium
from tests.support.service import Service

PICTURES = Path(__file__).parent / "pictures"
SCENARIO = Path(__file__).parents[1] / "controller/ballonet/games/steampunk/scenarios"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        seeded = Path(scratch, "seeded.toml")
        seeded.write_text("seed = 5\n" + (SCENARIO / "relief-column.toml").read_text())
        with Service(scratch, seeded) as service:
            service.do("add_craft", name="Zephyr", altitude=4, x=-10, y=-24, load="bombs", crew=2)
            service.do("set_wind", toward=45, speed=8)
            service.do("order", craft="Zephyr", order="climb")
            service.do("order", craft="Corsair", order="descend", to=14)
            service.do("helm", craft="Valiant", throttle=3)
            for _ in range(3):
                service.do("next_turn")
            service.do("order", craft="Lookout", order="climb", to=40)
            service.do("next_turn")
            service.settle()
            screen = Device(browser, service, "/screen", SCREEN)
            phone = Device(browser, service, "referee", device_scale_factor=1.5)
            screen.page.wait_for_timeout(2000)
            screen.page.screenshot(path=PICTURES / "screen.jpg", quality=85)
            phone.page.screenshot(path=PICTURES / "phone.jpg", quality=85)


if __name__ == "__main__":
    main()

.PHONY: firmware-sim run-firmware bench-firmware

test-setup: firmware-sim

firmware-sim:
	$(NEED) gcc libc6-dev gcc-avr avr-libc avrdude libsimavr-dev libelf-dev
	$(MAKE) -s -C firmware all sim

run-firmware: $(VENV)/.run firmware-sim
	$(BIN)/ballonet rehearse first-ascent $(ARGS)

bench-firmware: $(VENV)/.run firmware-sim
	@$(BIN)/python -m benchmarks.firmware

CORE := $(wildcard core/*.c)
HEADERS := $(wildcard core/*.h avr/*.h sim/*.h)
HOST := $(CC) -std=gnu11 -O2 -g -Wall -Wextra -Werror
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all

.PHONY: all sim
all: build/ballonet.elf build/ballonet.hex
# The simulated boards themselves are built by ballonet.simulator, which an installed copy has too.
sim: build/ballonet.bin build/probe.bin build/test_core

build:
	mkdir -p $@

build/ballonet.elf: $(CORE) avr/main.c avr/interrupts.S avr/flags $(HEADERS) | build
	avr-gcc @avr/flags -o $@ $(sort $(filter %.c %.S,$^))

build/probe.elf: sim/probe.S | build
	avr-gcc -mmcu=atmega328p -o $@ $<

build/%.hex: build/%.elf
	avr-objcopy -O ihex -j .text -j .data $< $@

build/%.bin: build/%.elf
	avr-objcopy -O binary -j .text -j .data $< $@

build/test_core: $(CORE) sim/host.c sim/world.c sim/test_core.c $(HEADERS) | build
	$(HOST) $(SANITIZE) -o $@ $(filter %.c,$^)

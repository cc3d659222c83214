.PHONY: shellcheck test-installer

test-setup: shellcheck

shellcheck:
	$(NEED) shellcheck
	shellcheck .ci/* hardware/pi/*.sh hardware/pi/files/ballonet hardware/pi/files/hotspot hardware/pi/files/rest-servos

# Needs root, and downloads a whole Debian.
test-installer:
	$(NEED) debootstrap debian-archive-keyring
	hardware/pi/test-installer.sh

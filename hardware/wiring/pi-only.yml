metadata: {title: The Pi-only rig}
connectors:
  <<: *parts
  Divider: {type: 10k over 3.3k, pinlabels: [TOP, MIDDLE, BOTTOM]}
  Pi:
    type: Header, by BCM number
    pins: [1, 6, 11, 13, 29, 15, 16, 32, 33]
    pinlabels: [3V3, GND, GPIO17, GPIO27, GPIO5, GPIO22, GPIO23, GPIO12, GPIO13]
  A4988:
    type: Driver, on stripboard
    pinlabels: [VMOT, GND, VDD, MS1, STEP, DIR, ENABLE, RESET, SLEEP, 1A, 1B, 2A, 2B]
    loops: [[8, 9]]
    notes: |
      1/2 step: MS1 high.
      10k from ENABLE to VDD. 100 uF across VMOT and GND. Join both GND pins.
cables: *wires
connections:
  - *p9
  - *p10
  - *p11
  - *p12
  - *p13
  - *p14
  - [Rail: [12V], Red.: [1], A4988: [VMOT]]
  - [Rail: [GND], Black.: [1], A4988: [GND]]
  - [Rail: [GND], Black.: [1], Pi: [GND]]
  - [Divider: [MIDDLE], Signal.: [1], Pi: [GPIO23]]
  - [Pi: [3V3], Signal.: [1], A4988: [VDD]]
  - [Pi: [3V3], Signal.: [1], A4988: [MS1]]
  - [Pi: [GPIO17], Signal.: [1], A4988: [STEP]]
  - [Pi: [GPIO27], Signal.: [1], A4988: [DIR]]
  - [Pi: [GPIO5], Signal.: [1], A4988: [ENABLE]]
  - [Pi: [GPIO22], Signal.: [1], Stand_X: [SWITCH_NC]]
  - [Pi: [GPIO12], Signal.: [1], Pointer: [ARROW]]
  - [Pi: [GPIO13], Signal.: [1], Pointer: [GAUGE]]
  - [Pi: [GND], Black.: [1], Stand_X: [SWITCH_C]]
  - [A4988: [1A, 1B, 2A, 2B], Motor.: [1-4], Stand_X: [A1, A2, B1, B2]]

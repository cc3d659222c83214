metadata: {title: The Uno rig}
connectors:
  <<: *parts
  Stand_Y: *stand
  Stand_Z: *stand
  Stand_A: *stand
  Divider: {type: 10k over 4.7k, pinlabels: [TOP, MIDDLE, BOTTOM]}
  Shield:
    type: CNC Shield V3.0, on the Uno. USB to the Pi.
    pinlabels:
      [12V, GND, A0 Abort, A1 Hold, A2 Resume,
       X 1A, X 1B, X 2A, X 2B, D9 X-, X GND,
       Y 1A, Y 1B, Y 2A, Y 2B, D10 Y-, Y GND,
       Z 1A, Z 1B, Z 2A, Z 2B, D11 Z-, Z GND,
       A 1A, A 1B, A 2A, A 2B, A3 CoolEn, A GND]
    notes: |
      1/8 step: jumpers on M0 and M1.
      Axis A: jumpers on D12 and D13.
      On the shield: step D2 D3 D4 D12, direction D5 D6 D7 D13, enable D8.
cables: *wires
connections:
  - *p9
  - *p10
  - *p11
  - *p12
  - *p13
  - *p14
  - [Rail: [12V], Red.: [1], Shield: [12V]]
  - [Rail: [GND], Black.: [1], Shield: [GND]]
  - [Divider: [MIDDLE], Signal.: [1], Shield: [A0 Abort]]
  - [Shield: [A1 Hold], Signal.: [1], Pointer: [ARROW]]
  - [Shield: [A2 Resume], Signal.: [1], Pointer: [GAUGE]]
  - [Shield: [X 1A, X 1B, X 2A, X 2B], Motor.: [1-4], Stand_X: [A1, A2, B1, B2]]
  - [Shield: [D9 X-], Signal.: [1], Stand_X: [SWITCH_NC]]
  - [Shield: [X GND], Black.: [1], Stand_X: [SWITCH_C]]
  - [Shield: [Y 1A, Y 1B, Y 2A, Y 2B], Motor.: [1-4], Stand_Y: [A1, A2, B1, B2]]
  - [Shield: [D10 Y-], Signal.: [1], Stand_Y: [SWITCH_NC]]
  - [Shield: [Y GND], Black.: [1], Stand_Y: [SWITCH_C]]
  - [Shield: [Z 1A, Z 1B, Z 2A, Z 2B], Motor.: [1-4], Stand_Z: [A1, A2, B1, B2]]
  - [Shield: [D11 Z-], Signal.: [1], Stand_Z: [SWITCH_NC]]
  - [Shield: [Z GND], Black.: [1], Stand_Z: [SWITCH_C]]
  - [Shield: [A 1A, A 1B, A 2A, A 2B], Motor.: [1-4], Stand_A: [A1, A2, B1, B2]]
  - [Shield: [A3 CoolEn], Signal.: [1], Stand_A: [SWITCH_NC]]
  - [Shield: [A GND], Black.: [1], Stand_A: [SWITCH_C]]

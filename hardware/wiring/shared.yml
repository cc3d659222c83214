# What both rigs have. It is put in front of uno.yml and pi-only.yml.
parts: &parts
  Supply: {type: 12 V 5 A jack, pinlabels: [12V, GND]}
  Fuse: {type: 4 A slow, pinlabels: [IN, OUT]}
  Mushroom: {type: "Emergency stop, normally closed", pinlabels: [IN, OUT]}
  Start: {type: "Momentary, normally open", pinlabels: [IN, OUT]}
  Relay:
    type: 12 V relay
    pinlabels: [COMMON, NORMALLY_OPEN, COIL_PLUS, COIL_MINUS]
    loops: [[2, 3]]
    notes: It holds itself on. 1N4007 across the coil, with its band to COIL_PLUS.
  Rail: {type: Switched 12 V, pinlabels: [12V, GND]}
  Buck: {type: 12 V to 5 V, pinlabels: [IN, GND, 5V]}
  Pointer: {type: "GX12, to both servos", pinlabels: [5V, GND, ARROW, GAUGE]}
  Stand_X: &stand
    type: GX16
    pinlabels: [A1, A2, B1, B2, SWITCH_NC, SWITCH_C]

wires: &wires
  Red: {wirecount: 1, colors: [RD], gauge: 0.75 mm2, show_name: false, show_wirecount: false}
  Black: {wirecount: 1, colors: [BK], gauge: 0.75 mm2, show_name: false, show_wirecount: false}
  Signal: {wirecount: 1, colors: [YE], show_name: false, show_wirecount: false}
  Motor: {wirecount: 4, colors: [BK, GN, RD, BU], show_name: false, show_wirecount: false}

power:
  - &p1 [Supply: [12V], Red.: [1], Fuse: [IN]]
  - &p2 [Fuse: [OUT], Red.: [1], Mushroom: [IN]]
  - &p3 [Mushroom: [OUT], Red.: [1], Relay: [COMMON]]
  - &p4 [Mushroom: [OUT], Red.: [1], Start: [IN]]
  - &p5 [Start: [OUT], Red.: [1], Relay: [COIL_PLUS]]
  - &p6 [Supply: [GND], Black.: [1], Relay: [COIL_MINUS]]
  - &p7 [Relay: [NORMALLY_OPEN], Red.: [1], Rail: [12V]]
  - &p8 [Relay: [COIL_MINUS], Black.: [1], Rail: [GND]]
  - &p9 [Rail: [12V], Red.: [1], Buck: [IN]]
  - &p10 [Rail: [GND], Black.: [1], Buck: [GND]]
  - &p11 [Buck: [5V], Red.: [1], Pointer: [5V]]
  - &p12 [Buck: [GND], Black.: [1], Pointer: [GND]]
  - &p13 [Rail: [12V], Signal.: [1], Divider: [TOP]]
  - &p14 [Rail: [GND], Black.: [1], Divider: [BOTTOM]]

# What the three sheets have in common. It is put in front of each.
parts: &parts
  Rail: &rail {type: Switched 12 V, pinlabels: [12V, GND]}
  Buck: {type: 12 V to 5 V, pinlabels: [IN, GND, 5V]}
  Pointer: {type: "GX12, to both servos", pinlabels: [5V, GND, ARROW, GAUGE]}
  Stand_X: &stand
    type: GX16
    pinlabels: [A1, A2, B1, B2, SWITCH_NC, SWITCH_C]

tweak: {override: {graph: {ranksep: "0.5"}}}

wires: &wires
  Red: {wirecount: 1, colors: [RD], gauge: 0.75 mm2, show_name: false, show_wirecount: false}
  Black: {wirecount: 1, colors: [BK], gauge: 0.75 mm2, show_name: false, show_wirecount: false}
  Signal: {wirecount: 1, colors: [YE], show_name: false, show_wirecount: false}
  Motor: {wirecount: 4, colors: [BK, GN, RD, BU], show_name: false, show_wirecount: false}

servos:
  - &p9 [Rail: [12V], Red.: [1], Buck: [IN]]
  - &p10 [Rail: [GND], Black.: [1], Buck: [GND]]
  - &p11 [Buck: [5V], Red.: [1], Pointer: [5V]]
  - &p12 [Buck: [GND], Black.: [1], Pointer: [GND]]
  - &p13 [Rail: [12V], Signal.: [1], Divider: [TOP]]
  - &p14 [Rail: [GND], Black.: [1], Divider: [BOTTOM]]

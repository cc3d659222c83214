metadata: {title: The emergency stop}
connectors:
  Supply: {type: 12 V 5 A jack, pinlabels: [12V, GND]}
  Fuse: {type: 4 A slow, pinlabels: [IN, OUT]}
  Mushroom: {type: "Emergency stop, normally closed", pinlabels: [IN, OUT]}
  Start: {type: "Momentary, normally open", pinlabels: [IN, OUT]}
  Relay:
    type: 12 V relay
    pinlabels: [COMMON, NORMALLY_OPEN, COIL_PLUS, COIL_MINUS]
    loops: [[2, 3]]
    notes: It holds itself on. 1N4007 across the coil, with its band to COIL_PLUS.
  Rail: *rail
cables: *wires
connections:
  - [Supply: [12V], Red.: [1], Fuse: [IN]]
  - [Fuse: [OUT], Red.: [1], Mushroom: [IN]]
  - [Mushroom: [OUT], Red.: [1], Relay: [COMMON]]
  - [Mushroom: [OUT], Red.: [1], Start: [IN]]
  - [Start: [OUT], Red.: [1], Relay: [COIL_PLUS]]
  - [Supply: [GND], Black.: [1], Relay: [COIL_MINUS]]
  - [Relay: [NORMALLY_OPEN], Red.: [1], Rail: [12V]]
  - [Relay: [COIL_MINUS], Black.: [1], Rail: [GND]]

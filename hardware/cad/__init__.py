"""The stands, the pointer and the control box. Millimetres throughout; z is up."""

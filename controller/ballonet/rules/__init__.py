"""What every game shares. Pure: no clock, no disk, no chance but what a `Table` is handed."""

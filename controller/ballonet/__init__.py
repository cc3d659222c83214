"""The controller for a miniatures table on which model balloons really fly."""

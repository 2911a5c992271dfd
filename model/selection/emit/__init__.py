"""From selected nodes to machine instructions: `ScheduleDAGRRList` and `InstrEmitter`."""

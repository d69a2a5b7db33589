warrant_module(monitor USES support expr signals engine logic)

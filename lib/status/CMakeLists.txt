warrant_module(status USES links)

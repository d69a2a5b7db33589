warrant_module(render USES support expr logic monitor LIBRARIES Threads::Threads)

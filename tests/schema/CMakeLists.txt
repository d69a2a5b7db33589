warrant_pytest(schema test_schema.py WARRANT_COMMAND=$<TARGET_FILE:warrant_cli>)

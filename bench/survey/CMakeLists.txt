# bench_survey is a script, which runs the C++ and C jobs through survey_jobs.
warrant_benchmark(survey warrant::warrant warrant::c)
set_target_properties(bench_survey PROPERTIES OUTPUT_NAME survey_jobs)
file(GENERATE OUTPUT ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/bench_survey CONTENT "#!/bin/sh
export PYTHONPATH='${PROJECT_SOURCE_DIR}/capi/python' WARRANT_LIBRARY='$<TARGET_FILE:warrant::c>'
exec '${WARRANT_PYTHON}' -B '${CMAKE_CURRENT_SOURCE_DIR}/survey.py' '${CMAKE_RUNTIME_OUTPUT_DIRECTORY}' \"$@\"
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

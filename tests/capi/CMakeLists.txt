warrant_tests(capi warrant::c)
set_target_properties(test_capi PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
add_dependencies(test_capi warrant_cli)

# A locale with a decimal comma, made here because few machines have one installed.
set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
add_custom_command(OUTPUT ${locales}/de_DE.ISO-8859-1/LC_NUMERIC
  COMMAND ${CMAKE_COMMAND} -E make_directory ${locales}
  COMMAND localedef -i de_DE -f ISO-8859-1 ${locales}/de_DE.ISO-8859-1 VERBATIM)
target_sources(test_capi PRIVATE ${locales}/de_DE.ISO-8859-1/LC_NUMERIC)
target_compile_definitions(test_capi PRIVATE WARRANT_LOCALE_DIR="${locales}")

# Joins files of page/ into one, and builds it in with its SHA-256, by which the Content-Security-Policy allows it.
# The scripts become one module, which needs no imports.
function(warrant_embed_page_files name)
  set(joined "")
  foreach(part IN LISTS ARGN)
    file(READ page/${part} text)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${part})
    string(REGEX REPLACE "import {[^}]*} from '[^']*';\n" "" text "${text}")
    string(APPEND joined "${text}")
  endforeach()
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(CONFIGURE OUTPUT ${file} CONTENT "@joined@" @ONLY NEWLINE_STYLE LF)
  file(SHA256 ${file} digest)
  file(CONFIGURE OUTPUT ${file}.sha256 CONTENT "@digest@" @ONLY NEWLINE_STYLE LF)
  warrant_embed(warrant_report ${file} ${file}.sha256)
endfunction()

warrant_module(report USES support table links sim trade status LIBRARIES Boost::headers APART page_files.cpp)
warrant_embed_page_files(page.css base.css summary.css tables.css detail.css plot.css print.css)
warrant_embed_page_files(page.js dom.js data.js pager.js filter.js cause.js table.js matrix.js scale.js chart.js
  plot.js links.js evidence.js detail.js print.js main.js)

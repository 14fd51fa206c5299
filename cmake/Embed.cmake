# throng_embed(TARGET SYMBOL FOLDER FILE...) compiles text files into TARGET as
# `const embedded_file SYMBOL[]`, in the order given. Each FILE is relative to FOLDER.
# The build runs this same file as a script to write the C source.

if(CMAKE_SCRIPT_MODE_FILE)
  set(texts "")
  set(rows "")
  set(index 0)
  foreach(path IN LISTS FILES)
    file(READ "${FOLDER}/${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    get_filename_component(stem "${path}" NAME_WE)
    string(APPEND texts "static const unsigned char text${index}[] = {${bytes}0};\n")
    string(APPEND rows
           "{\"${path}\", \"${stem}\", (const char *)text${index}, sizeof text${index} - 1},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  file(WRITE "${OUTPUT}" "#include \"support/embedded.h\"\n${texts}"
                         "const embedded_file ${SYMBOL}[] = {\n${rows}{0}};\n")
  return()
endif()

function(throng_embed target symbol folder)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c")
  list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE inputs)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DSYMBOL=${symbol}" "-DFOLDER=${folder}"
            "-DFILES=${ARGN}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${inputs} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Embedding ${symbol}"
    VERBATIM)
  # A custom command is seen only from its own folder, and TARGET may be from another.
  add_custom_target(embed_${symbol} DEPENDS "${output}")
  add_dependencies(${target} embed_${symbol})
  target_sources(${target} PRIVATE "${output}")
endfunction()

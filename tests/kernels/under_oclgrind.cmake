# Oclgrind exits with 0 whatever it finds, so its log is the verdict.
file(REMOVE "${LOG}")
execute_process(
  COMMAND "${OCLGRIND}" --data-races --uniform-writes --uninitialized --check-api
          --max-errors 20 --log "${LOG}" "${PROGRAM}"
  COMMAND_ERROR_IS_FATAL ANY)
file(READ "${LOG}" findings)
if(NOT findings STREQUAL "")
  message(FATAL_ERROR "Oclgrind found:\n${findings}")
endif()

# Checks that LIBRARY exports exactly the functions and objects that HEADER declares.
execute_process(COMMAND "${COMPILER}" -E -P -x c "${HEADER}" OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
set(name "(GrB|GxB|GB|Weft)_[A-Za-z0-9_]+")
string(REPLACE ";" "@" text "${text}")  # a semicolon would split CMake's lists

string(REGEX MATCHALL "${name}\\(" declared "${text}")
list(TRANSFORM declared REPLACE "\\($" "")
string(REGEX MATCHALL "extern [^@(]+@" statements "${text}")
string(REGEX MATCHALL "${name}[,@]" objects "${statements}")
list(TRANSFORM objects REPLACE "[,@]$" "")
# LAGraph's tests link the first of these, and the Python package's forwarders the others.
list(APPEND declared ${objects} GB_Global_GrB_init_called_set GB_Weft_attach GB_Weft_stand_in)

execute_process(COMMAND "${NM}" -D --defined-only "${LIBRARY}" OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^ \n]+\n" exported "${table}")
list(TRANSFORM exported STRIP)

set(missing ${declared})
list(REMOVE_ITEM missing ${exported})
set(undeclared ${exported})
list(REMOVE_ITEM undeclared ${declared})
if(missing OR undeclared)
  message(FATAL_ERROR "Declared but not exported: ${missing}\nExported but not declared: ${undeclared}")
endif()
list(LENGTH exported count)
message(STATUS "${count} symbols agree")

# Weft's own fields are declared in several places, and two with one number would be taken for each other.
string(REGEX MATCHALL "Weft_[A-Z_]+ = 8[0-9][0-9][0-9]" numbers "${text}")
list(TRANSFORM numbers REPLACE ".* " "")
set(distinct ${numbers})
list(REMOVE_DUPLICATES distinct)
if(NOT numbers OR NOT numbers STREQUAL distinct)
  message(FATAL_ERROR "Each field needs a number of its own: ${numbers}")
endif()

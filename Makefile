# Short commands over CMake and Ninja. Each installs the system packages that it is missing, and says so.
#
#   make                the library and the weft program, in build/
#   make demo           multiply on a generated graph, showing each kernel
#   make test           all the tests
#   make soak           ten minutes of a database's load, checked against a model
#   make octave         the GrB class, and a package archive for Octave
#   make matlab         the same class for MATLAB, which is in the folder MATLAB=...; never tried
#   make gpu-check      test on an NVIDIA GPU, and race cuSPARSE
#   make bench          race SuiteSparse:GraphBLAS; ARGS="--help" lists the choices
#   make differential   compare with SuiteSparse:GraphBLAS on random programs
#   make dropin         run python-graphblas and other clients on the stand-ins; ARGS="--help" lists the choices
#   make sanitize       the tests under AddressSanitizer and UndefinedBehaviorSanitizer
#   make fuzz           libFuzzer on the file readers, ten minutes each
#   make threads        many user threads under ThreadSanitizer
#   make lint           clang-format, clang-tidy, ruff and mypy
#   make install        into PREFIX
#   make package        a tarball and a .deb, in build/
#   make clean

BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
SOAK_SECONDS ?= 600
# For the differential test.
PROGRAMS ?= 10000
# Paths to builds of SuiteSparse:GraphBLAS; fetched unless given.
PEER ?= $$(python3 Benchmark/fetch_peer.py "$(BUILD)/peer")
JIT_PEER ?= $$(python3 Benchmark/fetch_peer.py "$(BUILD)/peer" --jit)

require = @cmake_modules/require-packages.sh
configure = cmake -S . -B "$(BUILD)" -G Ninja --log-level=WARNING $(CMAKE_FLAGS)
compile = cmake --build "$(BUILD)" -j $(JOBS)
no_gcc_only_flags = -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DWEFT_CLEARS_WITH_VECTORS=OFF
tracked = git ls-files -z --cached --others --exclude-standard

.PHONY: all demo test soak octave matlab gpu-check bench differential dropin sanitize fuzz threads lint install package clean
.NOTPARALLEL:

all:
	$(require) build
	$(configure) $(if $(wildcard $(BUILD)/build.ninja),,-DWEFT_BUILD_TESTS=OFF)
	$(compile)

demo: all
	"$(BUILD)/demo_multiply"

test:
	$(require) build test octave opencl
	$(configure) -DWEFT_BUILD_TESTS=ON
	$(compile)
	ctest --test-dir "$(BUILD)" -j $(JOBS) --output-on-failure --no-tests=error --output-log "$(abspath $(BUILD))/ctest.log"
	Test/skipped.sh "$(BUILD)"

soak:
	$(require) build test
	$(configure) -DWEFT_BUILD_TESTS=ON
	$(compile) --target weft_soak
	"$(BUILD)/weft_soak" $(SOAK_SECONDS)

octave:
	$(require) build octave
	$(configure) $(if $(wildcard $(BUILD)/build.ninja),,-DWEFT_BUILD_TESTS=OFF)
	$(compile) --target weft_octave

matlab:
	test -d "$(MATLAB)/extern" || { echo "make matlab needs MATLAB=<the folder that MATLAB is installed in>"; exit 1; }
	$(require) build octave
	$(configure) -DWEFT_MATLAB="$(MATLAB)" $(if $(wildcard $(BUILD)/build.ninja),,-DWEFT_BUILD_TESTS=OFF)
	$(compile) --target weft_matlab

# Installs nothing, so that it works on a machine with no network.
gpu-check:
	CUDA/check.sh "$(BUILD)" $(ARGS)

bench: all
	$(require) bench
	peer="$(PEER)" && $(configure) -DWEFT_PEER_LIBRARY="$$peer" -DWEFT_JIT_PEER_LIBRARY="$(JIT_PEER)"
	$(compile) --target weft_benchmarks
	python3 Benchmark/run.py --build "$(BUILD)" $(ARGS)

differential:
	$(require) build test bench
	peer="$(PEER)" && $(configure) -DWEFT_BUILD_TESTS=ON -DWEFT_PEER_LIBRARY="$$peer" \
	  -DWEFT_DIFFERENTIAL_PROGRAMS=$(PROGRAMS)
	$(compile) --target differential

dropin:
	$(require) build test dropin
	$(configure) -DWEFT_BUILD_TESTS=ON
	$(compile)
	python3 -B Test/dropin/run.py --build "$(BUILD)" $(ARGS)

sanitize:
	$(MAKE) test BUILD="$(BUILD)/sanitize" CMAKE_FLAGS='$(CMAKE_FLAGS) -DWEFT_SANITIZE=address,undefined \
	  -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG="-Og -g1" -DCMAKE_CXX_FLAGS_DEBUG="-Og -g1"'

fuzz threads:
	$(require) build test sanitizers
	Test/$@/run.sh "$(BUILD)/$@" $(ARGS)

# Debian 12 has no ruff, so it comes from PyPI. The folder is named for the version, so a new one installs itself.
RUFF_VERSION = 0.17.8
ruff_venv = $(BUILD)/ruff-$(RUFF_VERSION)

lint:
	$(require) build test octave opencl lint
	$(tracked) '*.c' '*.h' '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
	test -x "$(ruff_venv)/bin/ruff" || \
	  { python3 -m venv "$(ruff_venv)" && "$(ruff_venv)/bin/pip" install --quiet ruff==$(RUFF_VERSION); }
	$(tracked) '*.py' | xargs -0 "$(ruff_venv)/bin/ruff" check --no-cache
	$(tracked) '*.py' | xargs -0 -n 1 mypy --strict --cache-dir "$(BUILD)/mypy"
	cmake -S . -B "$(BUILD)/lint" -G Ninja --log-level=WARNING -DWEFT_BUILD_TESTS=ON $(no_gcc_only_flags)
	$(tracked) '*.c' '*.cpp' | xargs -0 -n 4 -P $(JOBS) clang-tidy --quiet -p "$(BUILD)/lint"

install: all
	cmake --install "$(BUILD)" --prefix "$(PREFIX)"

package: all
	cd "$(BUILD)" && cpack

clean:
	rm -rf "$(BUILD)"

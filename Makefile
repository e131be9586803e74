# Short commands over CMake and Ninja. Each installs the system packages that it is missing, and says so.
#
#   make                the library and the weft program, in build/
#   make demo           multiply on a generated graph, showing each kernel
#   make test           all the tests
#   make test-native    those of the library, the program and Octave
#   make test-python    those of the Python package, installed from its wheel
#   make test-arm       those of the library and the program, cross-built for AArch64 and emulated; ARGS go to ctest
#   make wheel          that wheel, with the libraries that it needs inside, in build/dist
#   make soak           ten minutes of a database's load, checked against a model
#   make octave         the GrB class, and a package archive for Octave
#   make matlab         the same class for MATLAB, which is in the folder MATLAB=...; never tried
#   make gpu-check      test on an NVIDIA GPU, and race cuSPARSE
#   make gpu-bundle     a folder that does so, and times the CPU, on a machine with only the driver and toolkit
#   make bench          race SuiteSparse:GraphBLAS; ARGS="--help" lists the choices
#   make bench-python   race SciPy, MKL, sparse_dot_topn and graphblas-algorithms; likewise
#   make bench-solves   race the solvers of OpenBLAS, MKL and Eigen; ARGS="THREADS NAME" chooses
#   make bench-mpi      race PETSc and CombBLAS on RANKS=2 ranks; ARGS=--alone only counts what Weft sends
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
RANKS ?= 2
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
# $(call venv,NAME,REQUIREMENTS) makes the virtual environment $(BUILD)/venv/NAME, and $(call in_venv,NAME) is its Python.
in_venv = "$(abspath $(BUILD))/venv/$(1)/bin/python"
pip_install = $(call in_venv,$(1)) -m pip install --quiet --disable-pip-version-check
venv = { test -x $(call in_venv,$(1)) || python3 -m venv "$(BUILD)/venv/$(1)"; } && $(call pip_install,$(1)) -r $(2)
install_wheel = $(call pip_install,$(1)) "$(BUILD)"/dist/*.whl && \
  $(call pip_install,$(1)) --force-reinstall --no-deps "$(BUILD)"/dist/*.whl

.PHONY: all demo test test-native test-python test-arm wheel soak octave matlab gpu-check gpu-bundle bench bench-python \
  bench-solves bench-mpi differential dropin sanitize fuzz threads lint install package clean
.NOTPARALLEL:

all:
	$(require) build
	$(configure) $(if $(wildcard $(BUILD)/build.ninja),,-DWEFT_BUILD_TESTS=OFF)
	$(compile)

demo: all
	"$(BUILD)/demo_multiply"

test: test-native test-python

test-native:
	$(require) build test octave opencl opengl mpi
	$(configure) -DWEFT_BUILD_TESTS=ON
	$(compile)
	ctest --test-dir "$(BUILD)" -j $(JOBS) --output-on-failure --no-tests=error --output-log "$(abspath $(BUILD))/ctest.log"
	Test/skipped.sh "$(BUILD)"

test-python: wheel
	$(call venv,test,Test/python/requirements.txt)
	$(call install_wheel,test)
	WEFT_CACHE="$(abspath $(BUILD))/test-cache" HYPOTHESIS_STORAGE_DIRECTORY="$(abspath $(BUILD))/hypothesis" \
	  $(call in_venv,test) -B -m pytest -q -p no:cacheprovider $(ARGS)

# The JIT compiles with CC, and some of its tests with the cc, gcc and clang that are in `emulated`.
test-arm: arm = $(abspath $(BUILD))/arm
test-arm:
	$(require) build test arm
	cmake_modules/aarch64/sysroot.sh "$(arm)/sysroot"
	cmake -S . -B "$(arm)" -G Ninja --log-level=WARNING --toolchain cmake_modules/aarch64/toolchain.cmake \
	  -DCMAKE_SYSROOT="$(arm)/sysroot" -DWEFT_BUILD_MPI=OFF $(CMAKE_FLAGS)
	cmake --build "$(arm)" -j $(JOBS)
	CC=aarch64-linux-gnu-gcc PATH="$(arm)/emulated:$$PATH" ctest --test-dir "$(arm)" -j $(JOBS) --output-on-failure \
	  --no-tests=error --output-log "$(arm)/ctest.log" $(ARGS)
	Test/skipped.sh "$(arm)"

wheel:
	$(require) build python mpi
	$(call venv,tools,Python/requirements.txt)
	rm -rf "$(BUILD)/dist" "$(BUILD)/wheel/unrepaired"
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) $(call in_venv,tools) -m pip wheel --quiet --disable-pip-version-check . --no-deps \
	  --no-build-isolation --config-settings "build-dir=$(BUILD)/wheel/{wheel_tag}" --wheel-dir "$(BUILD)/wheel/unrepaired"
	PATH="$(abspath $(BUILD))/venv/tools/bin:$$PATH" \
	  auditwheel repair --exclude 'libmpi.so*' --wheel-dir "$(BUILD)/dist" "$(BUILD)"/wheel/unrepaired/*.whl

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

gpu-bundle:
	$(require) build bundle
	$(configure) $(if $(wildcard $(BUILD)/build.ninja),,-DWEFT_BUILD_TESTS=OFF)
	$(compile) --target weft_gpu_bundle

bench: all
	$(require) bench
	peer="$(PEER)" && $(configure) -DWEFT_PEER_LIBRARY="$$peer" -DWEFT_JIT_PEER_LIBRARY="$(JIT_PEER)"
	$(compile) --target weft_benchmarks
	python3 Benchmark/run.py --build "$(BUILD)" $(ARGS)

bench-python: wheel
	$(call venv,bench,Benchmark/python/requirements.txt)
	$(call install_wheel,bench)
	$(call in_venv,bench) -B Benchmark/python/race.py $(ARGS)

bench-solves: all
	$(require) bench python
	$(call venv,solves,Benchmark/solves/requirements.txt)
	$(configure)
	$(compile) --target bench_solves
	libraries="$(BUILD)/venv/solves/lib" && "$(BUILD)/bench_solves" \
	  "$$libraries"/python*/site-packages/scipy_openblas32/lib/libscipy_openblas.so "$$libraries"/libmkl_rt.so.* $(ARGS)

bench-mpi: all
	$(require) mpi bench-mpi
	$(configure)
	$(compile) --target bench_mpi bench_combblas
	python3 Benchmark/mpi/race.py --build "$(BUILD)" --ranks $(RANKS) $(ARGS)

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
	$(MAKE) test-native BUILD="$(BUILD)/sanitize" CMAKE_FLAGS='$(CMAKE_FLAGS) -DWEFT_SANITIZE=address,undefined \
	  -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG="-Og -g1" -DCMAKE_CXX_FLAGS_DEBUG="-Og -g1"'

fuzz threads:
	$(require) build test sanitizers
	Test/$@/run.sh "$(BUILD)/$@" $(ARGS)

lint:
	$(require) build test octave opencl opengl mpi python lint
	$(call venv,tools,Python/requirements.txt)
	$(tracked) '*.c' '*.h' '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
	$(tracked) '*.py' '*.pyi' | xargs -0 $(call in_venv,tools) -m ruff check --no-cache
	$(call in_venv,tools) -m mypy --cache-dir "$(BUILD)/mypy" Python
	$(tracked) '*.py' ':!Python' ':!Test/python' | xargs -0 -n 1 $(call in_venv,tools) -m mypy --cache-dir "$(BUILD)/mypy"
	cmake -S . -B "$(BUILD)/lint" -G Ninja --log-level=WARNING -DWEFT_BUILD_TESTS=ON $(no_gcc_only_flags) \
	  -DWEFT_BUILD_PYTHON=ON -DPython_EXECUTABLE=$(call in_venv,tools)
	$(tracked) '*.c' '*.cpp' | xargs -0 -n 4 -P $(JOBS) clang-tidy --quiet -p "$(BUILD)/lint"

install: all
	cmake --install "$(BUILD)" --prefix "$(PREFIX)"

package: all
	cd "$(BUILD)" && cpack

clean:
	rm -rf "$(BUILD)"

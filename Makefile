# Shortcuts over CMake. `make run` and `make test` also install the system packages they need.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# Sample files from other projects, which tests and benchmarks use where they exist.
DIORAMA_DATA ?= $(abspath ../shared/data)
FREEDOOM ?= /usr/share/games/doom/freedoom1.wad
export DIORAMA_DATA FREEDOOM
KENNEY := $(DIORAMA_DATA)/grammar/kenney-city.grammar
SHOWCASE := examples/showcase/main.html
KEEP := examples/keep/keep.toml
PREFIX ?= /usr/local
MAKEFLAGS += --no-print-directory

# $(call build,FOLDER,CMAKE OPTIONS,TARGETS)
build = cmake -S . -B $(1) --log-level=WARNING $(CMAKE_FLAGS) $(2) >&2 && cmake --build $(1) -j $(JOBS) --target $(3) >&2
ctest = ctest --test-dir $(1) $(2) -j $(JOBS) --timeout 400 --output-on-failure && grep -h 'Skipped:' $(1)/Testing/Temporary/LastTest.log | sort -u

.PHONY: all run install package test sanitize sanitize-threads test-long test-arm fuzz lint reference bench clean

all:
	@$(call build,build,,diorama)

run:
	@scripts/install-packages build
	@$(MAKE) all
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; then build/diorama play $(SHOWCASE); \
	else echo "There is no display, so here is a picture instead:" >&2; \
	    build/diorama render $(SHOWCASE) --size 1920x1080 -o build/showcase.png && echo "$(CURDIR)/build/showcase.png"; fi

install:
	@scripts/install-packages build
	@$(call build,build,,diorama_installed)
	@cmake --install build --prefix $(PREFIX) >&2

package:
	@scripts/install-packages build package
	@$(call build,build,,diorama_installed)
	@cd build && cpack -B packages >&2

test:
	@scripts/install-packages build test package
	@scripts/install-validator
	@$(call build,build,-DDIORAMA_TESTS=ON,all)
	@$(call ctest,build)

# Without this option, the leak checker now and then crashes on the thread-local data of a library loaded late.
sanitize: export ASAN_OPTIONS := intercept_tls_get_addr=0
sanitize:
	@scripts/install-packages build test
	@scripts/install-validator
	@$(call build,build/sanitize,-DDIORAMA_TESTS=ON -DCMAKE_BUILD_TYPE=Sanitize -DDIORAMA_SANITIZE=address$(comma)undefined$(comma)float-cast-overflow,all)
	@$(call ctest,build/sanitize,$(if $(SKIP),-E '$(SKIP)'))

sanitize-threads:
	@scripts/install-packages build test
	@$(call build,build/threads,-DDIORAMA_TESTS=ON -DCMAKE_BUILD_TYPE=Sanitize -DDIORAMA_SANITIZE=thread,test_threads)
	@$(call ctest,build/threads,-R test_threads)

test-long:
	@scripts/install-packages build test
	@$(call build,build,-DDIORAMA_TESTS=ON,test_endurance test_commands_memory)
	@build/tests/test_commands_memory --full
	@GLIBC_TUNABLES=glibc.malloc.tcache_count=0 build/tests/test_endurance --full

# The NEON path, which any other machine can run only under emulation.
test-arm:
	@scripts/install-packages build test arm
	@$(MAKE) all
	@scripts/arm-libraries build/arm/libraries
	@$(call build,build/arm,-DDIORAMA_TESTS=ON $(foreach part,WINDOW EDITOR OPENGL LUA BOX2D BULLET MESHOPT DRACO OBJ EMBREE WEBP ZSTD GIF,-DDIORAMA_$(part)=OFF) -DCMAKE_C_FLAGS_RELEASE=-O1 --toolchain cmake/arm64.cmake,test_same_bytes test_look diorama)
	@$(call ctest,build/arm,-R 'same_bytes|^test_look')

FUZZ_SECONDS ?= 600
fuzz:
	@scripts/install-packages build fuzz
	@$(call build,build/fuzz,-DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DDIORAMA_WINDOW=OFF -DCMAKE_BUILD_TYPE=Sanitize -DDIORAMA_SANITIZE=fuzzer-no-link$(comma)address$(comma)undefined,fuzzer diorama)
	@python3 -B fuzz/seeds.py build/fuzz
	@$(if $(TARGETS),echo $(TARGETS),build/fuzz/fuzzer) | xargs -n 1 -P $(JOBS) fuzz/run build/fuzz $(FUZZ_SECONDS)

lint:
	@scripts/install-packages build test lint
	@cmake -S . -B build/lint --log-level=WARNING -DDIORAMA_TESTS=ON
	@JOBS=$(JOBS) scripts/lint build/lint

reference: all
	@python3 -B scripts/write_reference.py build/diorama

bench:
	@scripts/install-packages build bench
	@$(call build,build,,diorama benchmarks peer_shim)
	@python3 -B bench/doom.py --freedoom "$(dir $(FREEDOOM))"
	@build/bench_size
	@build/bench_scaling
	@PYTHONPATH=tests python3 -B bench/limits.py build/diorama
	@build/bench_growing $(if $(wildcard $(KENNEY)),$(KENNEY) 635,examples/town/town.grammar 300)
	@build/bench_sliders examples/town/town.grammar 105
	@build/bench_animators
	@build/bench_levels2d
	@build/bench_editing
	@build/bench_editing_sectors $(FREEDOOM) E2M3 build/e2m3/level.toml
	@build/bench_terrain_edits
	@build/bench_forest_view
	@build/bench_tracing
	@build/bench_play
	@build/bench_scripts build
	@build/bench_things $(KEEP)
	@build/bench_spawning $(wildcard $(DIORAMA_DATA)/terrain/examples/rpg-forest.html)
	@build/bench_export build
	@test -d "$(DIORAMA_DATA)/sectors" || echo "Skipped: no sample levels in $(DIORAMA_DATA)"
	@build/bench_frames $(wildcard $(DIORAMA_DATA)/sectors/levels/*.toml) \
	    --from 20,9,1.5 --from 10.5,9,5.5 --from 18,16.5,3.7 --from 43,11,1.5 --from 35,7,-4.5 $(KEEP)

clean:
	rm -rf build

comma := ,

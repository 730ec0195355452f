BINARY := .build/release/movies
FORMAT := --configuration Config/swift-format.json --recursive --parallel Package.swift Sources Tests

.PHONY: build run test lint format clean

# The Swift runtime is linked in, so the program starts faster and runs where no toolchain is.
build:
	@.ci/install build
	@swift build -c release --product movies --static-swift-stdlib $(SWIFT_FLAGS) >&2

run: build
	@$(BINARY) $(ARGS)

test:
	@.ci/install build test
	swift test $(SWIFT_FLAGS)

lint:
	@.ci/install lint
	swift format lint --strict $(FORMAT)
	shellcheck .ci/run .ci/install

format:
	swift format --in-place $(FORMAT)

clean:
	rm -rf .build

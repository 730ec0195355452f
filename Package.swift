// swift-tools-version: 6.2
import PackageDescription

let package: Package = Package(
  name: "movies",
  products: [
    .executable(name: "movies", targets: ["movies"]),
    .library(name: "MovieSwiftCore", targets: ["MovieSwiftCore", "Redux"]),
  ],
  targets: [
    .systemLibrary(name: "CArchive", providers: [.apt(["libarchive-dev"])]),
    .systemLibrary(name: "CChafa", pkgConfig: "chafa", providers: [.apt(["libchafa-dev", "libglib2.0-dev"])]),
    .systemLibrary(name: "CTurboJPEG", providers: [.apt(["libturbojpeg0-dev"])]),
    .systemLibrary(name: "CCurl", providers: [.apt(["libcurl4-openssl-dev"])]),
    .systemLibrary(name: "CExpat", providers: [.apt(["libexpat1-dev"])]),
    .systemLibrary(name: "CHeap"),
    .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"])]),
    .systemLibrary(name: "CUTF8Proc", providers: [.apt(["libutf8proc-dev"])]),
    .systemLibrary(name: "CZlib", providers: [.apt(["zlib1g-dev"])]),

    .target(name: "Platform"),
    .target(name: "Redux"),
    .target(name: "CommandKit", dependencies: ["Platform"]),
    .target(name: "TerminalKit", dependencies: ["Platform", "CChafa", "CTurboJPEG", "CUTF8Proc"]),
    .target(
      name: "MovieSwiftCore",
      dependencies: ["Platform", "Redux", "CArchive", "CCurl", "CExpat", "CSQLite", "CUTF8Proc", "CZlib"]),
    .target(name: "MoviesViews", dependencies: ["MovieSwiftCore", "TerminalKit"]),
    .target(name: "MoviesTUI", dependencies: ["MoviesViews"]),
    .target(name: "MoviesCLI", dependencies: ["CommandKit", "MoviesTUI", "MoviesViews"]),
    .executableTarget(name: "movies", dependencies: ["CHeap", "MoviesCLI"]),

    .testTarget(name: "MoviesTests", dependencies: ["MoviesCLI", "movies"], exclude: ["Fixtures"]),
  ],
  swiftLanguageModes: [.v6]
)

// swift-tools-version: 6.2
import PackageDescription

#if canImport(Glibc)
  import Glibc
#endif

let system: [Target] = [
  .system("CArchive", pkgConfig: "libarchive", apt: ["libarchive-dev"], brew: ["libarchive"]),
  .system("CChafa", pkgConfig: "chafa", apt: ["libchafa-dev", "libglib2.0-dev"], brew: ["chafa"]),
  .system("CCurl", pkgConfig: "libcurl", apt: ["libcurl4-openssl-dev"], brew: ["curl"]),
  .system("CExpat", pkgConfig: "expat", apt: ["libexpat1-dev"], brew: ["expat"]),
  .system("CGLib", pkgConfig: "glib-2.0", apt: ["libglib2.0-dev"], brew: ["glib"]),
  .systemLibrary(name: "CHeap", path: "Sources/System/CHeap"),
  .system("CMicroHTTPD", pkgConfig: "libmicrohttpd", apt: ["libmicrohttpd-dev"], brew: ["libmicrohttpd"]),
  .system("CPNG", pkgConfig: "libpng16", apt: ["libpng-dev"], brew: ["libpng"]),
  .system("CQREncode", pkgConfig: "libqrencode", apt: ["libqrencode-dev"], brew: ["qrencode"]),
  .system("CSQLite", pkgConfig: "sqlite3", apt: ["libsqlite3-dev"], brew: ["sqlite"]),
  .system("CTurboJPEG", pkgConfig: "libturbojpeg", apt: ["libturbojpeg0-dev"], brew: ["jpeg-turbo"]),
  .staticIfPossible("CMarkdown", library: "libcmark-gfm", brew: "cmark-gfm"),
  .staticIfPossible("CUTF8Proc", library: "libutf8proc", brew: "utf8proc"),
  .staticIfPossible("CYAML", library: "libyaml", pkgConfig: "yaml-0.1", brew: "libyaml"),
]

/// They know nothing of films.
let support: [Target] = [
  .target("Platform", in: "Support", on: ["CGLib"]),
  .target("Redux", in: "Support"),
  .target("Markdown", in: "Support", on: ["Platform", "CMarkdown"]),
  .target("CommandKit", in: "Support", on: ["Platform"]),
  .target("ServerKit", in: "Support", on: ["Platform", "CMicroHTTPD"]),
  .target("TerminalKit", in: "Support", on: ["Platform", "CChafa", "CPNG", "CQREncode", "CTurboJPEG", "CUTF8Proc"]),
]

let core: Target = .target(
  name: "MovieSwiftCore",
  dependencies: ["Platform", "Redux", "CCurl", "CSQLite", "CUTF8Proc"])

/// Each reads the state, and hands back actions or a plan. The core knows none of them.
let features: [Target] = [
  .target("MoviesCatalog", in: "Features", on: ["MovieSwiftCore"]),
  .target("MoviesCollection", in: "Features", on: ["MoviesCatalog"]),
  .target(
    "MoviesReaders", in: "Features", on: ["MovieSwiftCore", "CArchive", "CExpat", "CGLib", "CMarkdown", "CYAML"]),
  .target("MoviesMerge", in: "Features", on: ["MovieSwiftCore"]),
  .target("MoviesMatching", in: "Features", on: ["MoviesCatalog", "MoviesMerge"]),
  .target("MoviesImport", in: "Features", on: ["MoviesMatching", "MoviesReaders"]),
  .target("MoviesCompare", in: "Features", on: ["MoviesCollection", "MoviesImport"]),
  .target("MoviesSources", in: "Features", on: ["MoviesImport", "CGLib"]),
  .target("MoviesExport", in: "Features", on: ["Markdown", "MoviesCatalog"]),
  .target("FolderSync", in: "Features", on: ["MoviesMerge"]),
  .target("MoviesNews", in: "Features", on: ["MoviesCatalog"]),
  .target("MoviesShelf", in: "Features", on: ["MoviesMatching", "MoviesReaders"]),
  .target(
    name: "MoviesSite", dependencies: ["Markdown", "MoviesCollection"], path: "Sources/Features/MoviesSite",
    resources: ["films.html", "review.html", "site.html", "look.css", "review.css", "site.css", "site.js"].map {
      .embedInCode("Web/" + $0)
    }),
  .target("AccountSync", in: "Features", on: ["MoviesCatalog", "MoviesMerge"]),
]

let interface: [Target] = [
  .target("MoviesServices", in: "Interface", on: features.map { .target(name: $0.name) }),
  .target(
    "MoviesViews", in: "Interface",
    on: ["Markdown", "MoviesCatalog", "MoviesCollection", "MoviesCompare", "MoviesNews", "TerminalKit"]),
  .target("MoviesTUI", in: "Interface", on: ["MoviesServices", "MoviesViews"]),
  .target(
    name: "MoviesWeb", dependencies: ["MoviesServices", "ServerKit"], path: "Sources/Interface/MoviesWeb",
    resources: ["app.html", "app.css", "app.js", "worker.js", "app.webmanifest", "icon.png"].map {
      .embedInCode("Web/" + $0)
    }),
  .target("MoviesCLI", in: "Interface", on: ["CommandKit", "MoviesServices", "MoviesTUI", "MoviesViews", "MoviesWeb"]),
  .executableTarget(name: "movies", dependencies: ["CHeap", "MoviesCLI"]),
]

let tests: [Target] = [
  .testTarget(name: "TestSupport", dependencies: ["MovieSwiftCore"]),
  .testTarget(name: "SupportTests", dependencies: ["TestSupport", "Markdown", "Redux", "ServerKit", "TerminalKit"]),
  .testTarget(name: "CoreTests", dependencies: ["TestSupport", "MovieSwiftCore"]),
  .testTarget(name: "FeatureTests", dependencies: ["TestSupport"] + features.map { .target(name: $0.name) }),
  .testTarget(name: "InterfaceTests", dependencies: ["TestSupport", "MoviesCLI", "movies"]),
]

let package: Package = Package(
  name: "movies",
  platforms: [.macOS(.v15)],
  products: [
    .executable(name: "movies", targets: ["movies"]),
    .library(name: "MovieSwiftCore", targets: ["MovieSwiftCore", "Redux"]),
  ],
  targets: system + support + [core] + features + interface + tests,
  swiftLanguageModes: [.v6]
)

extension Target {
  static func target(_ name: String, in layer: String, on dependencies: [Dependency] = []) -> Target {
    .target(name: name, dependencies: dependencies, path: "Sources/\(layer)/\(name)")
  }

  /// A program that has a library inside runs on more systems, since sonames differ between them. Fedora, Arch and
  /// macOS ship no static library, and get the shared one.
  static func staticIfPossible(_ name: String, library: String, pkgConfig: String? = nil, brew: String) -> Target {
    #if canImport(Glibc)
      let folders = ["/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64", "/usr/lib"]
      if folders.contains(where: { folder in access("\(folder)/\(library).a", R_OK) == 0 }) {
        // It is given no pkg-config name, which would add the shared library too.
        return .systemLibrary(name: name, path: "Sources/System/\(name)/Static")
      }
    #endif
    return .system(name, pkgConfig: pkgConfig ?? library, apt: [library + "-dev"], brew: [brew])
  }

  static func system(_ name: String, pkgConfig: String, apt: [String], brew: [String]) -> Target {
    .systemLibrary(
      name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig, providers: [.apt(apt), .brew(brew)])
  }
}

import CommandKit
import MovieSwiftCore
import MoviesServices
import MoviesSources
import MoviesViews
import Platform
import TerminalKit

extension Option {
  fileprivate static let sourceName: Option = Option("name", value: "NAME", "What to call it, if not by its kind.")
  fileprivate static let user: Option = Option("user", value: "USER", "Your name at the server.")
  fileprivate static let keepsCopies: Option = Option("owned", "Keep the server's films as copies that you own.")
  fileprivate static let secretOnInput: Option = Option(
    "secret-stdin", "Read the password or token from standard input.")
}

extension MoviesCommand {
  static let source: Self = Command(
    "source", "Show the servers, feeds and files that you follow.", examples: ["source"]
  ) {
    _, session in
    let library = try session.library
    let sources = try session.services.following.book().sources.map { ($0, try library.status(of: $0)) }
    try session.console.show(
      json: {
        sources.map { source, status in
          JSON.object([
            "name": source.name, "kind": source.kind.rawValue, "address": source.address,
            "last_read": status.lastRead?.formatted(.iso8601), "error": status.error,
          ])
        }
      },
      records: {
        sources.map { source, status in
          [
            source.name, source.kind.rawValue, source.address, status.lastRead?.formatted(.iso8601) ?? "",
            status.error ?? "",
          ]
        }
      },
      page: { sourcesPage(sources, at: session.world.now(), width: session.console.width) })
    if sources.isEmpty { session.console.remark("You follow no source. Add one with `movies source add`.") }
  }

  static let sourceAdd: Self = Command(
    "source add", "Follow a media server, a Letterboxd feed or a file, so that it fills your diary.",
    details: """
      KIND is \(FollowedSource.Kind.allCases.map(\.rawValue).listed(with: "or")). It checks the address and the secret, \
      and the next `movies sync` reads it. The secret is asked for: Jellyfin's password or API key, Plex's token or Kodi's \
      password. To change a secret or a flag, add the source again. The flags of `import` apply to a file.
      """,
    arguments: [Argument("KIND", .oneOf(FollowedSource.Kind.allCases.map(\.rawValue))), Argument("ADDRESS", .files)],
    options: [.sourceName, .user, .keepsCopies, .secretOnInput] + Option.readingFollowedFile,
    examples: [
      "source add jellyfin http://nas:8096 --user ada --owned",
      "source add plex http://nas:32400 --secret-stdin < token.txt",
      "source add feed https://letterboxd.com/ada/rss/", "source add file ~/Notes/films.txt --name notes",
    ]
  ) { call, session in
    guard let kind = FollowedSource.Kind(rawValue: call[0].lowercased()) else {
      let kinds = FollowedSource.Kind.allCases.map(\.rawValue).listed(with: "or")
      throw UsageError("That is no kind of source.", "Give \(kinds), and then its address.")
    }
    let unfit =
      (kind.secretName == nil ? [Option.user, .keepsCopies, .secretOnInput] : [])
      + (kind == .file ? [] : Option.readingFollowedFile)
    if let option = unfit.first(where: call.has) {
      throw UsageError("--\(option.name) does not apply to a \(kind.rawValue) source.", "Leave it out.")
    }
    var source = try FollowedSource(
      kind, at: call[1], named: call[.sourceName], home: session.world.environment["HOME"])
    source.user = call[.user]?.trimmed.nonEmpty
    source.keepsCopies = call.has(.keepsCopies)
    if kind == .file { source.fileFlags = try call.fileFlags() }
    try await session.report(
      session.services.following.add(source) { name in try session.secret(called: name, for: kind) })
  }

  static let sourceRemove: Self = Command(
    "source remove", "Stop following a source, and forget its secret.", details: "What it brought stays.",
    arguments: [Argument("NAME")], examples: ["source remove jellyfin"]
  ) { call, session in
    try await session.report(session.services.following.remove(named: call[0]))
  }
}

extension Session {
  /// A password may begin or end with a space, so only the end of its line is dropped.
  fileprivate func secret(called name: String, for kind: FollowedSource.Kind) throws -> String {
    let streams = world.streams
    if streams.inputIsTerminal {
      guard let typed = streams.ask("Its \(name), if it has one (it stays hidden): ", true) else {
        throw Problem.stopped
      }
      return typed
    }
    guard flags.has(.secretOnInput) else {
      // Only Kodi is often run with no password.
      if kind == .kodi { return "" }
      throw UsageError("There is no terminal to ask for the \(name).", "Pipe it in, and add --secret-stdin.")
    }
    let text = String(decoding: try streams.readAll(1 << 12), as: UTF8.self).removingByteOrderMark
    let lines = text.split(whereSeparator: \.isNewline)
    guard lines.count <= 1 else {
      throw UsageError("Standard input has \(lines.count) lines.", "Give it only the \(name).")
    }
    return String(lines.first ?? "")
  }
}

private func sourcesPage(_ sources: [(FollowedSource, SourceStatus)], at now: Date, width: Int) -> [Line] {
  guard !sources.isEmpty else { return [] }
  let rows = sources.map { source, status -> [Line] in
    [
      Line(source.name, .bold), Line(source.kind.rawValue), Line(source.address),
      Line(status.lastRead?.age(at: now) ?? "never", status.error == nil ? .dim : .warning),
    ]
  }
  let table = Table([.init("Name"), .init("Kind"), .init("Address", shrinksTo: 20), .init("Last read")], rows: rows)
  return Layout.stack([table.lines(width: width)] + sources.compactMap(\.1.error).map { Layout.wrap($0, to: width) })
}

import CommandKit
import MovieSwiftCore
import MoviesCompare
import MoviesViews
import Platform

extension MoviesCommand {
  static let friends: Self = Command(
    "friend", "Show the friends whose exports you keep.",
    details: "They are for compare, pick --with, and the query fields seen-by and wanted-by.", examples: ["friend"]
  ) { _, session in
    let (friends, console) = (try session.services.friends.all(), session.console)
    try console.show(
      json: { friends }, records: { friends.map(\.record) },
      page: { friends.isEmpty ? [] : friendsTable(friends).lines(width: console.width) })
    if friends.isEmpty { console.remark("You keep no friend's export yet. Try `movies friend add Sam sam.zip`.") }
  }

  static let friendAdd: Self = Command(
    "friend add", "Keep a friend's export under their name.",
    details: """
      It reads whatever import does, and keeps only what they have seen, rated, liked and want. None of it counts as \
      yours. Adding again renews it.
      """,
    arguments: [Argument("NAME", .lookUp("friends")), Argument("PATH", .files)], options: Option.reading,
    examples: ["friend add Sam sam.zip"]
  ) { call, session in
    try FriendService.check(name: call[0])
    var dialogue = try ImportDialogue(session, options: call.importOptions())
    let (change, friend, warnings) = try await session.services.friends.add(
      dialogue.read(call[1]), named: call[0], progress: session.progress)
    try session.report(change) { $0.adding(["friend": friend, "warnings": warnings]) }
    guard session.console.format != .json else { return }
    if friend.unmatched > 0 {
      session.console.remark(
        "With no match at TMDB, \(friend.unmatched.grouped) of their \(friend.films.counted("film")) can meet yours "
          + "only by title and year.")
    }
    for warning in warnings { session.console.remark(warning, .warning) }
  }

  static let friendRemove: Self = Command(
    "friend remove", "Remove what you keep of a friend.",
    details: "The viewings that you had with them stay as they are.",
    arguments: [Argument("NAME", joinsWords: true, .lookUp("friends"))], examples: ["friend remove Sam"]
  ) { call, session in
    try await session.report(session.services.friends.remove(named: call[0]))
  }
}

extension FriendSummary {
  fileprivate var record: [String] {
    [name, renewed.description] + [films, seen, rated, wanted, unmatched].map(String.init)
  }
}

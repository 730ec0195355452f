import CommandKit
import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

extension Option {
  static let spoilers: Option = Option("spoilers", "Unfold the reviews that are marked as spoilers.")
}

extension Argument {
  static let viewing: Argument = Argument("ID|FILM", joinsWords: true, .lookUp("films"))
}

extension MoviesCommand {
  static let diaryShow: Self = Command(
    "diary show", "Read one viewing and its review, even a spoiler.",
    details: """
      ID is a viewing's number, or last for the one logged last. A film stands for its newest viewing. If a title is \
      also a viewing's number, add its year.
      """,
    arguments: [.viewing], examples: ["diary show last", "diary show Heat", "diary show 1 --json"]
  ) { call, session in
    let entries = try await session.viewingsToRead(call[0])
    let (entry, console) = (entries[0], session.console)
    try console.show(
      json: { try session.json(of: [entry])[0] }, records: { [entry.record] },
      page: { diaryEntryPage(entry, width: console.width, styled: console.isStyled) })
    if let others = Array(entries.dropFirst()).nonEmpty {
      console.remark("Your diary has it \(entries.count) times. `movies diary show ID` reads \(others.listedByID).")
    }
  }
}

extension Session {
  func json(of entries: [DiaryEntry]) throws -> [JSON] {
    try zip(entries, library.summaries(of: entries.map(\.film))).map { entry, film in
      entry.viewing.json.adding(["film": film])
    }
  }
}

extension DiaryEntry {
  /// The fields of its line in a pipe. Scripts count them, so a new one goes at the end.
  var record: [String] {
    film.record.prefix(3) + [
      viewing.date.field, String(viewing.id), viewing.rating.field, viewing.isRewatch ? "rewatch" : "",
      viewing.tags.joined(separator: ", "), viewing.note.field, viewing.company.joined(separator: ", "),
      viewing.isSpoiler ? "spoiler" : "", viewing.isPrivate ? "private" : "",
    ]
  }
}

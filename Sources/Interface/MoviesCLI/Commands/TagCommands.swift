import CommandKit
import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

extension MoviesCommand {
  static let tags: Self = Command(
    "tag", "Show your tags, the most used first.",
    details: "Tags belong to viewings, and ignore case. `movies diary tag:NAME` shows the viewings of one.",
    examples: ["tag"]
  ) { _, session in
    let tags = try session.services.diary.tags()
    try session.console.show(
      json: { tags.map { JSON.object(["name": $0.name, "count": $0.count]) } },
      records: { tags.map { [$0.name, String($0.count)] } },
      page: { tags.isEmpty ? [] : tagsTable(tags).lines(width: session.console.width) })
    if tags.isEmpty { session.console.remark("You have no tags. Give one with `movies watch FILM --tag T`.") }
  }

  static let tagRename: Self = Command(
    "tag rename", "Rename a tag on every viewing.", details: "Renaming onto another tag merges them.",
    arguments: [Argument("OLD", .tags), Argument("NEW", .tags)],
    examples: ["tag rename theater cinema"]
  ) { call, session in
    try await session.report(session.services.diary.renameTag(call[0], to: call[1]))
  }

  static let tagRemove: Self = Command(
    "tag remove", "Take a tag off every viewing.", details: "The viewings stay, and `movies undo` brings the tag back.",
    arguments: [Argument("TAG", .tags)], examples: ["tag remove cinema"]
  ) { call, session in
    try await session.report(session.services.diary.removeTag(call[0]))
  }
}

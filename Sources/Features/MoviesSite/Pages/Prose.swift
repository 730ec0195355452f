import Markdown
import MovieSwiftCore
import Platform

extension Template {
  fileprivate static let prose: Template = Template("prose")
  fileprivate static let spoiler: Template = Template("spoiler")
}

/// Draws a review, a note or a list's text, which the user writes in Markdown.
package func prose(_ markdown: String?) -> HTML {
  guard let markdown else { return .empty }
  return Template.prose(["body": HTML(trusted: Markdown(markdown).html.utf8)])
}

extension String {
  /// The text on one line, cut after a whole word if it has more than `length` characters.
  func excerpt(_ length: Int) -> String {
    guard utf8.count > length || utf8.contains(UInt8(ascii: "\n")) else { return self }
    let start = prefix(length)
    let isCut = start.endIndex < endIndex
    var words = start.split(whereSeparator: \.isWhitespace)
    // The last word may be incomplete. A long one is kept, since some scripts have no spaces.
    if isCut, words.count > 1, words[words.count - 1].count < 20 { words.removeLast() }
    return words.joined(separator: " ") + (isCut ? "…" : "")
  }
}

extension Viewing {
  /// The whole review. A spoiler is folded until it is asked for.
  package var review: HTML { isSpoiler && note != nil ? Template.spoiler(["body": prose(note)]) : prose(note) }

  /// Returns the start of the review as plain text. A spoiler has no excerpt.
  package func excerpt(_ length: Int) -> String? {
    guard let note, !isSpoiler else { return nil }
    return Markdown(note).plainText.excerpt(length).nonBlank
  }
}

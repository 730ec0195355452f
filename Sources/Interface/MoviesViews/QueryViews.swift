import Platform
import TerminalKit

/// A query with carets under the characters at fault. One that is too long is shown from just before them.
package func caret(under fault: Range<Int>, of text: String, width: Int) -> [Line] {
  var before = text.prefix(fault.lowerBound)
  while Line(String(before)).width > width * 2 / 3 { before = before.dropFirst() }
  let start = Line("  " + before)
  let marks = String(
    repeating: "^", count: max(1, Line(String(text.dropFirst(fault.lowerBound).prefix(fault.count))).width))
  return [start + Line(String(text.dropFirst(fault.lowerBound))), .spaces(start.width) + Line(marks, .failure)].map {
    $0.clipped(to: width)
  }
}

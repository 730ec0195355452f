import Platform
import TerminalKit

/// Draws a query with carets under the faulty characters. A long query loses its start, so that the fault shows.
package func caret(under fault: Range<Int>, of text: String, width: Int) -> [Line] {
  var before = text.prefix(fault.lowerBound)
  while Line(String(before)).width > width * 2 / 3 { before = before.dropFirst() }
  let start = Line("  " + before)
  let rest = text.dropFirst(fault.lowerBound)
  let faultWidth = Line(String(rest.prefix(fault.count))).width
  let carets = Line(String(repeating: "^", count: max(1, faultWidth)), .failure)
  let query = start + Line(String(rest))
  let underline = Line.spaces(start.width) + carets
  return [query.clipped(to: width), underline.clipped(to: width)]
}

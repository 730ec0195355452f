import MovieSwiftCore
import Platform

/// The top of the scale that a table's ratings are on.
struct RatingScale {
  private(set) var top: Double = 5
  /// Whether any rating is a bare number, which can't be read without the scale.
  private(set) var isNeeded: Bool = false
  private(set) var doubt: Doubt?
  private(set) var warnings: [String] = []

  /// `usual` is the scale that the user gave for another file with this header. It is used only to settle a doubt.
  init(of records: [CSVReader.Record], header: Header, chosen: Double?, usual: Double?, file: String) {
    let ratings = records.compactMap { record in header.mark(.rating, in: record.fields) }
    let marks = ratings.filter { $0.top == nil }.map(\.mark)
    let highest = marks.max() ?? 0
    isNeeded = !marks.isEmpty
    if let known = chosen ?? header.scale {
      top = known
    } else if [.imdb, .tmdb, .trakt, .simkl].contains(header.dialect) || header.key(of: .rating) == "rating10" {
      top = 10
    } else if header.dialect == .criticker || header.dialect == .plain && highest > 5 {
      top = highest > 10 ? 100 : 10
      if header.dialect == .plain { question(marks, usual: usual, file: file) }
      if doubt == nil {
        warnings.append("The ratings in \(file) were read as out of \(Int(top)); --rating-scale changes that.")
      }
    }
    let rounded = marks.count { $0 <= top && Int(exactly: $0 * 10 / top) == nil }
    if rounded > 0 { warnings.append("\(rounded.counted("rating")) in \(file) had to be rounded to half a star.") }
  }

  private mutating func question(_ marks: [Double], usual: Double?, file: String) {
    let highest = marks.max() ?? 0
    let below: Double = top == 10 ? 5 : 10
    // A few high marks among low ones may be slips, and a guess would halve all the others.
    let mayBeSlips = marks.count { $0 > below } * 3 < marks.count
    guard mayBeSlips || top == 100 && highest <= 20 else { return }
    if let usual, highest <= usual {
      top = usual
      return
    }
    top = mayBeSlips ? below : 20
    let reason = mayBeSlips ? "but most are far lower, so their scale is unclear" : "so they may be out of 20 or of 100"
    doubt = Doubt(
      cause: "The ratings in \(file) go up to \(highest.json.text), \(reason).", flags: ["--rating-scale \(Int(top))"],
      alternative: "The scales are 5, 10, 20 and 100.")
    doubt?.proposal.scale = top
  }
}

extension Header {
  /// Reads a rating's mark, with the top of its scale if the cell or its row gives that.
  func mark(_ column: Column, in fields: [String]) -> (mark: Double, top: Double?)? {
    let figure = { (column: Column) in cell(column, in: fields).map { Spreadsheet.unguarded($0.halfWidth.trimmed) } }
    guard let (mark, top) = figure(column).flatMap(Rating.mark(inCell:)) else { return nil }
    return (mark, top ?? figure(.ratingTop).flatMap(Double.init(decimal:)).flatMap { $0 > 0 ? $0 : nil })
  }
}

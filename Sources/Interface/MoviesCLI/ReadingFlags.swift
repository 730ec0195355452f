import CommandKit
import MovieSwiftCore
import MoviesReaders
import MoviesSources
import Platform

/// The flags that say how a file is to be read.
extension Option {
  fileprivate static let intoList: Option = Option(
    "list", value: "LIST", "What the rows are: seen, wishlist or any other list.", .lookUp("lists"))
  fileprivate static let dateOrder: Option = Option(
    "date-order", value: "ORDER", "dmy or mdy, for dates like 01/02/2024.", .oneOf(DateOrder.allCases.map(\.rawValue)))
  fileprivate static let ratingScale: Option = Option(
    "rating-scale", value: "TOP", "5, 10, 20 or 100.", .oneOf(["5", "10", "20", "100"]))
  fileprivate static let timeZone: Option = Option("timezone", value: "ZONE", "Where you were, for times given in UTC.")
  fileprivate static let encoding: Option = Option(
    "encoding", value: "NAME", "What the text was saved in, if not UTF-8, such as windows-1252 or shift_jis.")
  fileprivate static let column: Option = Option(
    "column", value: "HEADER=MEANING",
    "Say what a column is, by its header or number: \(ColumnMeaning.allCases.map(\.rawValue).joined(separator: ", ")). May be repeated."
  )
  fileprivate static let profile: Option = Option("profile", value: "NAME", "Whose viewings to take from Netflix.")

  static let reading: [Option] = [.intoList, .column, .dateOrder, .ratingScale, .timeZone, .encoding, .profile]
  static let readingFollowedFile: [Option] = [.intoList, .column, .dateOrder, .ratingScale, .encoding]
}

extension Invocation {
  func importOptions() throws -> ImportOptions {
    if let zone = self[.timeZone], !useTimeZone(zone) {
      throw UsageError("“\(zone)” is no time zone.", "Give one as in Europe/Berlin or UTC.")
    }
    guard self[.intoList]?.nonBlank != nil || !has(.intoList) else {
      throw UsageError("A list needs a name.", "Give one after --list.")
    }
    if let encoding = self[.encoding], !TextEncoding.isKnown(encoding) {
      throw UsageError("“\(encoding)” is no encoding.", "Give one as in utf-8 or windows-1250; `iconv -l` lists them.")
    }
    var options = ImportOptions()
    options.list = self[.intoList]
    options.dateOrder = self[.dateOrder].flatMap(DateOrder.init)
    options.ratingScale = self[.ratingScale].flatMap { Double($0) }
    options.hasTimeZone = has(.timeZone)
    options.encoding = self[.encoding]
    options.profile = self[.profile]
    options.columns = try all(.column).map(ColumnFlag.init)
    return options
  }

  func fileFlags() throws -> FollowedSource.FileFlags {
    let options = try importOptions()
    var flags = FollowedSource.FileFlags()
    flags.list = options.list
    flags.dateOrder = options.dateOrder
    flags.ratingScale = options.ratingScale
    flags.encoding = options.encoding
    flags.columns = all(.column)
    return flags
  }
}

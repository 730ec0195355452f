import MovieSwiftCore
import Platform

/// The sources' rows in some batches. Another core decodes them while the batches are stored.
struct ArrivingRows {
  private let decoded: Background<[String: (text: String, row: SharedRow)]>

  init(in batches: [Batch]) {
    let changes = batches.flatMap(\.changes)
    decoded = Background(size: changes.count) {
      var rows: [String: (text: String, row: SharedRow)] = [:]
      for change in changes {
        guard case .sourceRow(let key) = change.item, let text = change.set[.value],
          let row = try? text.decodedJSON(as: SharedRow.self)
        else { continue }
        rows[key] = (text, row)
      }
      return rows
    }
  }

  /// Returns the row that an item's fields hold. It is decoded afresh if it is not the one that arrived last.
  func row(_ key: String, in fields: Fields) throws -> SharedRow? {
    guard fields.exists, let arrived = try decoded.value()[key], arrived.text == fields[.value] else {
      return fields.whole()
    }
    return arrived.row
  }
}

import MovieSwiftCore
import Platform

/// The collection for a script: one film or list a line.
package enum JSONExport {
  /// Writes the export, and returns the number of films.
  package static func write(_ collection: ExportedCollection, to sink: ByteSink) throws -> Int {
    var writer = JSONWriter()
    var count = 0
    try writer.object { writer in
      writer.write(OwnFormat.export.json, named: "format")
      writer.write(OwnFormat.exportVersion.json, named: "version")
      try writer.lines("films") { writer in
        count = try collection.forEachFilm { film in
          writer.line(try json(of: film, namedBy: collection.identities))
          try writer.pass(to: sink)
        }
      }
      try writer.lines("lists") { writer in
        for list in collection.lists {
          write(list, withQuery: collection.isWhole, to: &writer)
          try writer.pass(to: sink)
        }
      }
      writer.lines("fan_club") { writer in
        for person in collection.people { writer.line(person.json) }
      }
      writer.lines("filters") { writer in
        for filter in collection.filters { writer.line(json(of: filter)) }
      }
      let otherRows = try collection.otherRows()
      for kind in ExportedRow.kinds {
        writer.lines(kind) { writer in
          for row in otherRows where row.kind == kind { writer.line(row.json) }
        }
      }
    }
    try writer.finish(to: sink)
    return count
  }

  /// The JSON includes hidden ids, by which an import on another machine recognises a viewing or a local film.
  private static func json(of film: ExportedFilm, namedBy identities: HiddenIDs) throws -> JSON {
    let viewings = try film.viewings.map { viewing in
      viewing.json.adding(["uid": try identities.hiddenID(of: viewing.id)])
    }
    let json = film.summary.json.adding(["viewings": viewings, "copies": film.copies])
    guard film.row.id.tmdbID == nil else { return json }
    return json.adding(["uid": try identities.hiddenID(of: film.row.id.number), "own_film": film.isUsersOwn])
  }

  private static func write(_ list: ExportedCollection.List, withQuery: Bool, to writer: inout JSONWriter) {
    writer.newLine()
    writer.object { writer in
      writer.write(list.info.name.json, named: "name")
      writer.write(list.info.description.json, named: "description")
      writer.write(withQuery ? list.info.query.json : .null, named: "query")
      writer.write(list.contents.cover.json, named: "cover")
      if case .custom(let id) = list.info.id { writer.write(id.json, named: "uid") }
      writer.field("entries")
      writer.array { writer in
        for entry in list.contents.entries {
          writer.write(.object(["id": entry.movie, "added": entry.added, "note": entry.note]))
        }
      }
    }
  }

  private static func json(of filter: DiscoverFilter) -> JSON {
    .object([
      "name": filter.name, "genre": filter.genre.map { JSON.object(["id": $0.id, "name": $0.name]) },
      "first_year": filter.firstYear, "last_year": filter.lastYear, "region": filter.region,
    ])
  }
}

extension JSONWriter {
  /// Writes a field that starts a line and holds an array.
  fileprivate mutating func lines(_ name: String, _ items: (inout JSONWriter) throws -> Void) rethrows {
    newLine()
    field(name)
    try array(items)
  }

  fileprivate mutating func line(_ item: JSON) {
    newLine()
    write(item)
  }
}

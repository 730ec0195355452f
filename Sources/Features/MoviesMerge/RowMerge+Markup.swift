import MovieSwiftCore
import Platform

extension RowMerge {
  /// Restores the markup of the row's texts that were stored without it, unless the user has edited them since. This is
  /// not a change at the source, so any export may do it, even one that was imported before.
  package mutating func restoreMarkup(from row: SourceRow, key: String, about film: MovieID) {
    for claim in row.claims {
      guard let text = claim.text, case let stripped = row.stripped(text), stripped != text else { continue }
      let traceIndex = working.traces(ofRow: key).firstIndex { trace in
        trace.lastSeen.text == stripped
          && (claim.isViewing ? trace.lastSeen.date == claim.date : trace.slot == claim.slot)
      }
      // Another source, or another form of this one, may have brought the text.
      let sameDay = working.state.records[film]?.viewings.first { $0.date == claim.date && $0.note == stripped }
      var trace =
        traceIndex.map { working.traces(ofRow: key)[$0] }
        ?? Trace(claim, viewingID: claim.isViewing ? sameDay?.id : nil)
      trace.changeLastSeen { $0.text = stripped }

      let owningFilm = self.film(of: trace, inRowAbout: film)
      let isUnedited = working.current(trace, of: owningFilm)?.text == trace.asLeft.text
      trace.changeLastSeen { $0.text = text }
      if isUnedited, var mine = working.current(trace, of: owningFilm) {
        mine.text = trace.asLeft.text
        working.write(mine, over: trace, of: owningFilm)
      }
      if let traceIndex { working.state.provenance[key]?.traces[traceIndex] = trace }
    }
  }
}

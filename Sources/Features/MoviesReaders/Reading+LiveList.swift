import MovieSwiftCore
import Platform

extension Reading {
  /// Makes the reading of one whole list that was just fetched from a service. `account` tells it from the service's
  /// other lists, and `label` is what the step for undo calls it.
  package init(
    liveList films: [FilmClue], named name: String, description: String?, service: String, account: String,
    label: String
  ) {
    self.init()
    self.name = label
    let list = list(key: account, name: name, service: service) { $0.description = description }
    self[source: service].kind = .live
    self[source: service].account = account
    self[source: service].coverage.wholeKinds = [.list(list)]
    rows = zip(1..., films).map { position, clue in
      SourceRow(
        at: SourceRow.Place(file: name, line: position), service: service, clue: clue, claims: [.listed(on: list)])
    }
  }
}

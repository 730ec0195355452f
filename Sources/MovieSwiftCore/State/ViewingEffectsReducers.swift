import Platform

let viewingEffectsReducer: Reducer<[MovieID: FilmRecord], MoviesAction> = Reducer { action in
  // A like that the user gives again later is their own, and no viewing's.
  if case .removeMovieFromBuiltInList(let film, .liked) = action {
    return [
      .row(film) { record in
        for viewing in record?.viewings ?? [] { record?[effectsOf: viewing.id].liked = false }
      }
    ]
  }
  guard case .noteEffects(let effects, let viewing, let film) = action else { return [] }
  return [
    .row(film) { record in
      if record?.viewings.contains(where: { $0.id == viewing }) == true { record?[effectsOf: viewing] = effects }
    }
  ]
}

let restoredWishesReducer: Reducer<ListContents, MoviesAction> = Reducer { action in
  guard case .restoreWish(let wish, let film) = action else { return [] }
  return [
    .whole { wishlist in
      guard !wishlist.contains(film) else { return }
      let index = wish.position.clamped(to: 1...wishlist.entries.count + 1) - 1
      wishlist.entries.insert(ListEntry(movie: film, added: wish.added, note: wish.note), at: index)
    }
  ]
}

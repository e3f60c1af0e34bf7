//! The routes that only bouts have.

use super::Site;

pub fn add(site: Site) -> Site {
    // site.game::<Bout>().route("/api/cards", get(cards))
    //
    // Handlers return Reply<Json<_>>, and may take Body<T>, Seat and State<App>. `?` takes Problem, Faults and Refusal.
    site
}

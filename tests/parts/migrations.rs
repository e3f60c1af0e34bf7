use affray_table::store::Error;
use affray_table::store::schema::{Migration, migrate, pending};
use rusqlite::Connection;

const FIRST: Migration = |db| Ok(db.execute_batch("CREATE TABLE monks (name); INSERT INTO monks VALUES ('Lin')")?);
const SECOND: Migration = |db| Ok(db.execute_batch("ALTER TABLE monks ADD level INTEGER DEFAULT 7")?);

fn at_version_1() -> Connection {
    let mut db = Connection::open_in_memory().unwrap();
    migrate(&mut db, &[FIRST]).unwrap();
    db
}

#[test]
fn an_older_store_takes_only_the_migrations_that_it_lacks() {
    let mut db = at_version_1();
    migrate(&mut db, &[FIRST, SECOND]).unwrap();
    let monk = db.query_one("SELECT name, level FROM monks", [], |row| <(String, i32)>::try_from(row));
    assert_eq!(monk.unwrap(), ("Lin".to_owned(), 7));
}

#[test]
fn a_failed_migration_leaves_the_old_version_whole() {
    let mut db = at_version_1();
    assert!(migrate(&mut db, &[FIRST, SECOND, |_| Err(Error::Full)]).is_err());
    assert_eq!(pending(&db, &[FIRST, SECOND]).unwrap().len(), 1);
    assert!(db.prepare("SELECT level FROM monks").is_err());
}

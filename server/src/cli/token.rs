//! `pegboard token`: API tokens for scripts.

use std::io::Write;

use super::{DatabaseFlag, teacher};
use crate::school::accounts::tokens;
use crate::store::Db;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Print a new API token for a teacher
    Create {
        email: String,
        /// What the token is for, as shown on the teacher's account page
        #[arg(long, default_value = "Made on the command line")]
        label: String,
        #[command(flatten)]
        database: DatabaseFlag,
    },
}

pub(super) async fn run(Command::Create { email, label, database }: Command) -> anyhow::Result<()> {
    let db = Db::open_existing(&database.location()?).await?;
    let new = tokens::create(&db, &teacher::find(&db, &email).await?.id, &label).await?;
    db.close().await;
    writeln!(std::io::stdout(), "{}", new.token)?;
    Ok(())
}

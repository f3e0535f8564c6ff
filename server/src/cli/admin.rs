//! `binrace admin`: a link that signs one browser in to the operator's page.

use url::Url;

use super::operator::Outcome;
use super::serve::public_url;
use super::store_flags::StoreFlags;
use crate::site::operator::{Actor, access};
use crate::store::{self, Access};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    store: StoreFlags,

    /// The site's address [default: that of the server which started last]
    #[arg(long, value_name = "URL", value_parser = public_url)]
    public_url: Option<Url>,

    /// Print no link, and end every session and every unused link
    #[arg(long, conflicts_with = "public_url")]
    sign_out: bool,
}

pub async fn run(args: Args) -> Outcome {
    let store = store::open_for(Access::Operate, &args.store.location()?).await?;
    let now = store.now().await?;
    if args.sign_out {
        access::sign_out_everywhere(&*store, now, &Actor::Command).await?;
        return Ok("every browser is signed out".to_owned());
    }
    let base_url = match args.public_url {
        Some(url) => url.into(),
        None => access::published_url(&*store)
            .await?
            .ok_or("no server of this release has run on this store: start one, or give --public-url")?,
    };
    let secret = access::new_link(&*store, now).await?;
    eprintln!("This link signs one browser in, once, within ten minutes:");
    Ok(format!("{base_url}admin#{secret}"))
}

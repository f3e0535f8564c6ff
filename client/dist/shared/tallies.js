import{h as t,t as m,ag as s}from"../main.js";const l=a=>t("dl.tallies",Object.entries(a).map(([d,e])=>t("div.card",t("dt.muted",m(d)),t("dd",typeof e=="number"?s(e):e))));export{l as t};

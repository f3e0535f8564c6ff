import{h as m,e as p}from"../main.js";const i=(e,r,a,o)=>m("div.segments",{role:"group","aria-label":e},r.map(([s,t])=>p(t,()=>o(s),{"aria-pressed":s===a})));export{i as s};

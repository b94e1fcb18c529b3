//! Pillion from outside. They are one binary, since linking is the slow part.
#![cfg(target_os = "linux")]

mod agent;
mod drawing;
mod history;
mod input_method;
mod main_job;
mod programs;
mod providers;
mod rig;
mod screen_reader;
mod settings;
mod shells;
mod starting;
mod wayland;
mod window_input;
mod workspace;

unlock: Unlock bike
ride_ended: "Ride ended. You paid {amount}."
lock_offline: This bike is not responding. Try another one.
